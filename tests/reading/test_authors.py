import json

import pytest
from samples import EIGHT, SIX, spelt


@pytest.mark.parametrize(
    ("heading", "name", "author"),
    [
        ("Puzzle 3 by Ann Lee", "Puzzle 3", "Ann Lee"),
        (
            "# Puzzle 3 by J. R. O'Neill-Hard Jr. (easy)",
            "Puzzle 3 (easy)",
            "J. R. O'Neill-Hard Jr.",
        ),
        ("Puzzle 3 (easy, by Ann Lee)", "Puzzle 3 (easy)", "Ann Lee"),
        ("Puzzle 3 - by ann, 6x6", "Puzzle 3, 6x6", "ann"),
        ("Puzzle 3 by Ann (easy, no rule 3)", "Puzzle 3 (easy, no rule 3)", "Ann"),
        ("Puzzel 3 door Jan van der Berg", "Puzzel 3", "Jan van der Berg"),
        ("Rätsel 3 von Ute von Aue", "Rätsel 3", "Ute von Aue"),
        ("Grille 3 par Émile de Gaulle", "Grille 3", "Émile de Gaulle"),
        ("Grille 3 de Zoé", "Grille 3", "Zoé"),
        ("Pasatiempo 3, por José Muñoz", "Pasatiempo 3", "José Muñoz"),
        ("Puzzle 3\nBy 李明", "Puzzle 3", "李明"),
        ("Puzzle 3\nAuthor: Lee, Ann (2b)", "Puzzle 3", "Lee, Ann (2b)"),
        *(
            (heading, heading, None)
            for heading in (
                "Rätsel 3 von 12",
                "Rätsel 3 von Montag",
                "Grille 3 de niveau facile",
                "Grille 3 de la semaine",
                "Puzzle 3 step by step",
                "Inspired by Mondrian",
            )
        ),
    ],
)
def test_from_a_heading(entries, heading, name, author):
    (entry,) = entries(f"{heading}\n{spelt(SIX)}")
    assert (entry.name, entry.author, entry.grid.rows) == (name, author, SIX)
    assert not any(author in label for label in entry.labels if author)


@pytest.mark.parametrize(
    ("text", "authors"),
    [
        ("Puzzle 1 by Ann\n{}Puzzle 2\n{}", ["Ann", None]),
        ("Puzzle 1\n{}Puzzle 2\nby Bo\n{}", [None, "Bo"]),
        ("Puzzle 1\n{}by Ann\nPuzzle 2\n{}by Bo", ["Ann", "Bo"]),
        ("Winter puzzles by Ann\n\nPuzzle 1\n{}Puzzle 2\n{}", ["Ann", "Ann"]),
        ("Winter\nby Ann\n\nPuzzle 1\n{}Puzzle 2 by Bo\n{}", ["Ann", "Bo"]),
    ],
)
def test_whose_byline_it_is(entries, text, authors):
    assert [entry.author for entry in entries(text.format(spelt(SIX), spelt(EIGHT)))] == authors


@pytest.mark.parametrize(
    "text",
    [
        f"Puzzle,Auteur\n{'/'.join(SIX)},'@ann",
        json.dumps({"rows": SIX, "author": "@ann"}),
        json.dumps({"rows": SIX, "name": "Puzzle 1 by Bo", "author": {"name": "@ann"}}),
        json.dumps({"author": "@ann", "puzzles": [{"rows": SIX}]}),
    ],
)
def test_from_a_column_or_key(entries, text):
    assert [entry.author for entry in entries(text)] == ["@ann"]


def test_a_books_author_did_not_make_its_puzzles(entries):
    manifest = {"version": 1, "author": "Ann", "puzzles": [{"rows": SIX}]}
    assert [entry.author for entry in entries(json.dumps(manifest))] == [None]
