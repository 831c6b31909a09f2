"""The words by which a class list's headings, titles and levels are known, in five languages."""

import re
import unicodedata
from typing import Literal

from publisher.logic.levels import Level

# "pupil" heads a column of names only if no other does: it may hold numbers.
Meaning = Literal["name", "first", "middle", "last", "pupil", "level", "size", "other"]

_PUPIL = (
    "pupils?|students?|child|children|childs|learners?|participants?|kids?|leerling|leerlingen|"
    "deelnemers?|schuler|schulerin|schulers|schulerinnen|kind|kindes|kinder|eleves?|enfants?|"
    "etudiante?s?|alumn[oa]s?|alumnado|estudiantes?"
)
_FILLER = re.compile(
    rf"\b({_PUPIL}|s|in|innen|a|l|of|the|de|del|du|des|der|van|legal|puzzle|and|en|und|et|y)\b"
)
_ROLES: dict[Meaning, str] = {
    "first": "(first|given|christian|fore|preferred|f)(names?)?|voorna(am|men)|roepnaam|vornamen?|"
    "rufname|prenoms?|nombrepila|имя",
    "middle": "middle(names?|initial)?|tussenvoegsels?|tussenv|tv|voorvoegsels?|namenszusatz",
    "last": "(last|family|sur|second|long|l)names?|last|achternaam|familienaam|nachname|"
    "familienname|zuname|nom(famille|usage)|(primer|segundo|1er|2o)?apellidos?[12]?|cognome|фамилия",
    "name": "(full|display)?names?|(volledige)?naam|(vollstandiger)?namen?|noms?(complet)?|"
    "nombres?(completo)?|nome|leerlingnaam|schulername|(student|pupil)names?|voorachternaam|"
    "vornachname|фио",
    "level": "levels?|difficulty(level)?|niveau|moeilijkheid(sgraad)?|schwierigkeit(sgrad)?|"
    "(niveau)?difficulte|nivel(dificultad)?|dificultad",
    "size": "(grid)?size|grootte|formaat|grosse|groesse|taille|tamano",
    "other": "no|nr|n|num|number|nummer|numero|id|class|klas|klasse|classe|clase|group|groep|"
    "gruppe|groupe|grupo|grade|year|form|curso|gender|sex|sexe|sexo|geslacht|geschlecht|age|dob|"
    "email(address)?|notes?|comments?|datebirth|geboortedatum|geburtsdatum",
}
_LEVELS: dict[Level, str] = {
    "easy": "easy|easier|makkelijk|gemakkelijk|leicht|einfach|facile|facil",
    "medium": "medium|gemiddeld|mittel|moyen|moyenne|medio|media",
    "hard": "hard|harder|difficult|moeilijk|schwer|schwierig|difficile|dificil",
    "expert": "expert|experte|experto",
}
_CLASS = (
    "class|klas|klasse|classe|clase|grade|year|group|groep|gruppe|groupe|grupo|curso|room|form|"
    "period|section|term|schuljahr|schooljaar"
)
_TITLE = re.compile(
    rf"\b({_CLASS}|roster|register|list|liste|lista|listado|school|schule|ecole|escuela|colegio|"
    r"primary|elementary|academy|teacher|mrs?|ms|miss|juf|meester|frau|herr|mme|report|export|"
    rf"exported|attendance|{_PUPIL})\b|\w(lijst|liste|school|schule)\b|\b\d+ ?[a-z]\b|\d{{4}}|^\d"
)
_ASIDE = re.compile(
    r"(sub|grand )?(total|totaal|totale|gesamt|summe|anzahl|aantal|effectif)\b|"
    r"(printed|exported|generated|page \d|end of)\b|"
    rf"\d+ ({_PUPIL}|rows|records)\b|({_CLASS}) \d+ ?[a-z]?$|(number of |nombre d )?({_PUPIL}) :"
)
# What a gradebook lists among its pupils.
_NO_PUPIL = re.compile(r"date|points( possible)?|(class )?average|student test|test student")
_FOOTER = re.compile(  # before a colon
    r"(\w+ )?(teachers?|tutor|leerkracht|docent|mentor|\w*lehr(er|erin|kraft)|klassenleitung|"
    r"enseignante?|profes(seur|ora?)|boys|girls|(fe)?males?|jongens|meisjes|jungen|madchen|"
    r"garcons|filles|nin[oa]s|count)"
)
_PARTICLES = re.compile(r"((van|von|de|der|den|het|t|te|ten|ter|in|op|la|le|du|del|el|zu) ?)+")
_FLAGS = re.compile(
    r"[mfvwjxdhyn]|boy|girl|male|female|jongen|meisje|junge|madchen|garcon|fille|yes|no|true|false"
)


def plain(text: str) -> str:
    """Lower case, without accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def role_of(heading: str) -> Meaning | None:
    words = plain(re.sub(r"\(.*\)", "", heading))
    core = _FILLER.sub("", words).replace(" ", "")
    if not core:
        return "pupil" if re.search(rf"\b({_PUPIL})\b", words) else None
    if role := next((r for r, pattern in _ROLES.items() if re.fullmatch(pattern, core)), None):
        return role
    # Two headings over one column, such as "Last name, First name" or "Apellidos y nombre".
    part = "|".join(_ROLES[role] for role in ("first", "last", "name"))
    return "name" if re.fullmatch(f"({part}){{2}}", core) else None


def level_of(text: str) -> Level | None:
    return next((name for name, words in _LEVELS.items() if re.fullmatch(words, plain(text))), None)


def may_be_a_year(heading: str) -> bool:
    """Schools use this word for a pupil's year or stream, too."""
    return plain(heading) in ("niveau", "nivel")


def is_title(text: str) -> bool:
    """Whether a line above the list reads more like its title than like a name."""
    return ":" in text or bool(_TITLE.search(plain(text)))


def is_aside(text: str) -> bool:
    """A total, a footer or a class's heading, which may stand anywhere in the list."""
    head, colon, _ = text.partition(":")
    label = plain(head)
    if _NO_PUPIL.fullmatch(label) or (colon and _FOOTER.fullmatch(label)):
        return True
    return text.startswith(("#", "```")) or bool(_ASIDE.match(label + (" :" if colon else "")))


def is_particle(text: str) -> bool:
    return len(text) < 20 and bool(_PARTICLES.fullmatch(plain(text)))


def is_flag(text: str) -> bool:
    """Such as M and F, which fill a column without being names."""
    return bool(_FLAGS.fullmatch(plain(text)))
