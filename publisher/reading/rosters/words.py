"""The words by which a class list's headings, titles and levels are known, in five languages."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from publisher.logic.levels import Level

Meaning = Literal[
    "preferred",  # a first name, or a whole one
    "called",  # the first name in daily use, which stands for the first name if there is no other
    "first",
    "legal first",
    "particle",  # van der
    "preferred last",
    "last",
    "second last",
    "legal last",
    "name",  # a whole name, or the part that the columns beside it lack
    "full",
    "legal full",
    "last, first",
    "pupil",  # whole names, or numbers
    "list",  # Boys, Table 1: one of several lists side by side
    "role",
    "class",
    "level",
    "size",
    "id",  # the school's own number for a pupil
    "status",
    "other",
]
NOT_NAMING: tuple[Meaning, ...] = ("role", "class", "level", "size", "id", "status", "other")
NAMING: tuple[Meaning, ...] = (
    *("preferred", "called", "first", "legal first", "preferred last", "last", "legal last"),
    *("name", "full", "legal full", "last, first", "pupil"),
)

_PUPIL = (
    "pupils?|students?|child|children|childs|learners?|participants?|kids?|leerling|leerlingen|"
    "deelnemers?|schuler|schulerin|schulers|schulerinnen|kind|kindes|kinder|eleves?|enfants?|"
    "etudiante?s?|alumn[oa]s?|alumnado|estudiantes?"
)
_FILLER = re.compile(
    rf"\b({_PUPIL}|s|in|innen|e|a|l|d|of|the|de|del|du|des|der|van|puzzle|and|en|und|et|y)\b"
)
_FIRST = (
    "(first|given|christian|fore|f)names?|first|given|voorna(am|men)|vornamen?|"
    "(premier|1er)?prenoms?|prenom1|nombrepila|primernombre|имя|imie|adi?"
)
_LAST = (
    "(last|family|sur|second|long|lang|l)names?|last|achternaam|familienaam|nachname|familienname|"
    "zuname|nomfamille|(primer|1er)?apellidos?1?|cognome|фамилия|nazwisko|soyadi?"
)
_NAME = "names?|naam|namen|noms?|nombres?|nome|adi?soyadi?"
_PREFERRED, _LEGAL = "(preferred|pref|chosen)", "(legal|official|officiele)"
_SEXES = "boys|girls|jongens|meisjes|jungen|madchen|garcons|filles|nin[oa]s|chic[oa]s"
# Tried in this order, on a heading without its spaces and filler words.
_HEADINGS: dict[Meaning, str] = {
    "preferred": f"{_PREFERRED}({_FIRST}|(full)?name)?|knownas|nickname|goesby|nombrepreferido",
    "called": "roepnaam|rufname|prenom(usage|usuel)",
    "first": _FIRST,
    "legal first": f"{_LEGAL}({_FIRST})|({_FIRST}){_LEGAL}",
    "particle": "tussenvoegsels?|tussenv|tv|voorvoegsels?|namenszusatz",
    "preferred last": f"{_PREFERRED}({_LAST})|nomusage",
    "last": _LAST,
    "second last": "(segundo|2o)apellido|apellido2",
    "legal last": f"{_LEGAL}({_LAST})|({_LAST}){_LEGAL}|nomnaissance",
    "name": _NAME,
    "legal full": f"{_LEGAL}(full)?(name|naam)|fulllegalname",
    "last, first": f"({_LAST}|{_NAME})({_FIRST})|({_LAST})({_NAME})|sortablename",
    "full": "namefull|(full|display|student|pupil)names?|volledigenaam|vollstandigername|"
    "nomcomplet|фио|nombrecompleto|leerlingnaam|schulername|voorachternaam|vornachname|"
    f"({_FIRST}|{_NAME})({_LAST}|{_NAME})",
    "role": "(user|member|course|class|enrol+ment)?(roles?|type)|rol|rolle|functie|funktion|"
    "fonction",
    "class": "class(name)?|klas|klasse|classe|clase|form|reg(istration)?(group)?|tutorgroup|"
    "homeroom|stamgroep|groep|division",
    "level": "levels?|difficulty(level)?|niveau|moeilijkheid(sgraad)?|schwierigkeit(sgrad)?|"
    "(niveau)?difficulte|nivel(dificultad)?|dificultad",
    "size": "(grid)?size|grootte|formaat|grosse|groesse|taille|tamano",
    "id": "(sis|user|local|state|unique|school)?(id|identifier)|upn|uln|ine|nia|identifiant|"
    "admission(no|number)|matricule|(leerling|stam|schuler|matrikel)(nummer|nr)|schulerid",
    "status": "(enrol+(ment)?|current|registration|inschrijf|schuler)?status|statut|estado|"
    "situacion|active|actief|aktiv|actif|activo|enrol+ed|withdrawn|inactive",
    "other": "no|nr|n|num|number|nummer|numero|group|gruppe|groupe|grupo|grade|year|curso|"
    "gender|sex|sexe|sexo|geslacht|geschlecht|age|dob|e?mail(address)?|notes?|comments?|datebirth|"
    "geboortedatum|geburtsdatum|middle(names?|initial)?|(deuxieme|troisieme)prenom|"
    "parents?|guardian|teacher",
}
_LEVELS: dict[Level, str] = {
    "easy": "easy|easier|makkelijk|gemakkelijk|leicht|einfach|facile|facil",
    "medium": "medium|gemiddeld|mittel|moyen|moyenne|medio|media",
    "hard": "hard|harder|difficult|moeilijk|schwer|schwierig|difficile|dificil",
    "expert": "expert|experte|experto",
}
_CLASS = "class|klas|klasse|classe|clase|form"
_CLASS_CODE = r"\d{1,2} ?[a-z]{1,2}"
_GROUP = (
    f"{_CLASS}|grade|year|group|groep|groepje|gruppe|groupe|grupo|curso|room|period|section|set|"
    "table|tafel|tisch|mesa|ilot|team|equipe|equipo|row|rij|reihe|rangee|fila"
)
_GROUP_HEADING = re.compile(
    rf"({_GROUP}) ?({_CLASS_CODE}|\d+)( .*)?|({_GROUP}) ([a-z]|one|two|three|four|five|six)|"
    rf"(table|group|team|groep|gruppe|groupe|grupo) \w+|\w+ (table|group|team)|{_SEXES}"
)
_TITLE = re.compile(
    rf"\b({_CLASS}|grade|year|group|groep|gruppe|groupe|grupo|curso|room|period|section|term|"
    r"schuljahr|schooljaar|roster|register|list|liste|lista|listado|school|schule|ecole|escuela|"
    r"colegio|primary|elementary|academy|teacher|mrs?|ms|miss|juf|meester|frau|herr|mme|report|"
    r"export|exported|attendance|pupils|students|children|leerlingen|eleves|alumnos)\b|"
    r"\w(lijst|liste|school|schule)\b|\b\d+ ?[a-z]\b|\d{4}|^\d"
)
# Totals, footers, and what a gradebook lists among its pupils.
_NO_NAME = re.compile(
    rf"(sub|grand )?(total|totaal|totale|gesamt|summe|anzahl|aantal|effectif)( \d.*)?|"
    rf"(total|totaal|anzahl|aantal|number of|nombre d) (\w+ )?({_PUPIL})( \d+)?|"
    r"(printed|exported|generated) (\d|on|by|at|from).*|page \d.*|end of .*|"
    rf"\d+ ({_PUPIL}|rows|records)\b.*|date|points( possible)?|(class )?average|"
    r"student test|test student"
)
_STAFF = re.compile(
    r"teach|tutor|staff|assist|aide|\bta\b|instructor|owner|organi[sz]er|admin|parent|guardian|"
    r"observer|leerkracht|leraar|docent|mentor|ouder|stagiair|lehr|leitung|eltern|besitzer|"
    r"eigenaar|enseignant|profes|maestr|maitre|docente|padre|madre"
)
_HAS_LEFT = re.compile(
    r"(withdrawn|withdrew|inactive|not (active|enrolled)|unenrolled|left|leaver|off roll|"
    r"transferred(?! in)|dropped|exited|graduated|archived|former|uitgeschreven|inactief|"
    r"niet actief|vertrokken|abgemeldet|ausgetreten|ausgeschieden|abgegangen|inaktiv|inactif|"
    r"radiee?|sortie?|desinscrite?|inactiv[oa]|(de )?baja|retirad[oa]|trasladad[oa])\b"
)
_YES, _NO = "y|yes|true|1|x|ja|oui|si", "n|no|false|0|nee|nein|non"
_PARTICLES = re.compile(r"((van|von|de|der|den|het|t|te|ten|ter|in|op|la|le|du|del|el|zu) ?)+")
_FLAGS = re.compile(
    r"[mfvwjxdhyn]|boy|girl|male|female|jongen|meisje|junge|madchen|garcon|fille|yes|no|true|false"
)


@lru_cache(4096)
def plain(text: str) -> str:
    """Lower case, without accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def meaning_of(heading: str) -> Meaning | None:
    if len(heading) > 100:
        return None
    # "Name (preferred)" says what kind of name, and "Name (in capitals)" does not.
    kind = re.fullmatch(rf"(.*)\(({_PREFERRED}|{_LEGAL})\)", heading.lower())
    words = plain(f"{kind[2]} {kind[1]}" if kind else re.sub(r"\(.*\)", "", heading))
    core = _FILLER.sub("", words).replace(" ", "")
    if not core:
        # "Pupil" and "Alumno/a" are headings, but "Pupil A" is a pupil.
        alone = re.fullmatch(rf"({_PUPIL})( in| innen)?", words) or "/" in heading
        return "pupil" if alone and re.match(_PUPIL, words) else None
    if re.fullmatch(rf"({_PUPIL}) (no|nr|number)|(no|n|numero) (d |de )?({_PUPIL})", words):
        return "id"  # but a bare "No." may start again in each class
    found = (meaning for meaning, known in _HEADINGS.items() if re.fullmatch(known, core))
    is_list = is_group_heading(heading) or is_class_code(heading)
    return next(found, "list" if is_list else None)


def level_of(text: str) -> Level | None:
    return next((name for name, words in _LEVELS.items() if re.fullmatch(words, plain(text))), None)


def may_be_a_year(heading: str) -> bool:
    """Schools use this word for a pupil's year or stream, too."""
    return plain(heading) in ("niveau", "nivel")


def is_title(text: str) -> bool:
    """Whether a line above the list reads more like its title than like a name."""
    return ":" in text or bool(_TITLE.search(plain(text)))


def is_group_heading(text: str) -> bool:
    """Such as Table 1, Red group or Girls."""
    return bool(_GROUP_HEADING.fullmatch(plain(text)))


def is_class_code(text: str) -> bool:
    return bool(re.fullmatch(_CLASS_CODE, plain(text)))


def class_in(text: str) -> str:
    """7B, from a heading that says "Class 7B" or "7B" and no more. Otherwise nothing."""
    named = re.fullmatch(rf"(?:{_CLASS}) +(\d\w{{0,3}}):?|({_CLASS_CODE}):?", text, re.IGNORECASE)
    return named[1] or named[2] if named else ""


def _class_in_title(title: str) -> str:
    """7B, from "Class 7B", "Class list 7B" or "Class 7B, spring", but not if it names two."""
    named = rf"\b(?:{_CLASS}|class list|klassenli[ej]?ste?):? +(\d\w{{0,2}})\b"
    codes = {*re.findall(named, title, re.IGNORECASE)}
    others = {*re.findall(r"\b\d{1,2}[A-Za-z]\b", title)}
    return codes.pop() if len(codes) == 1 and others <= codes else class_in(title.strip())


def class_above(titles: Sequence[str]) -> str:
    """The class that the nearest of these titles names, or nothing."""
    return next(filter(None, map(_class_in_title, reversed(titles))), "")


def has_left(status: str, heading: str) -> bool:
    """True for "Withdrawn" under Status, "No" under Active, and "Yes" under Withdrawn."""
    status, heading = plain(status), plain(heading)
    if _HAS_LEFT.match(heading):
        return bool(re.fullmatch(_YES, status) or _HAS_LEFT.match(status))
    asks_if_active = re.search(r"\b(a[ck]ti\w+|enrol+ed)\b", heading)
    return bool(_HAS_LEFT.match(status) or (asks_if_active and re.fullmatch(_NO, status)))


def is_status(text: str) -> bool:
    """Such as Active or Withdrawn, which may be a heading or a pupil's status."""
    return meaning_of(text) == "status" and not re.search("statu|estado|situacion", plain(text))


def is_no_name(text: str) -> bool:
    """A total, a footer or a group's heading, which may stand anywhere in a list."""
    label, colon, rest = text.partition(":")
    if colon and (not rest or is_title(label) or is_staff(label) or is_pupil(label)):
        return True
    if text.startswith(("#", "```")) or is_staff("".join(re.findall(r"\(.*\)$", text))):
        return True
    return bool(_NO_NAME.fullmatch(plain(label)) or is_group_heading(label) or class_in(label))


def is_staff(role: str) -> bool:
    return bool(_STAFF.search(plain(role)))


def is_pupil(role: str) -> bool:
    return bool(re.search(rf"\b({_PUPIL})\b", plain(role))) and not is_staff(role)


def is_particle(text: str) -> bool:
    return len(text) < 20 and bool(_PARTICLES.fullmatch(plain(text)))


def is_flag(text: str) -> bool:
    """Such as M and F, which fill a column without being names."""
    return bool(_FLAGS.fullmatch(plain(text)))


def is_data(text: str) -> bool:
    """A number, a date, a class or an address."""
    return bool(re.search(r"[\d@]", text))


def is_role(text: str) -> bool:
    return bool(re.fullmatch(f"{_PUPIL}|({_STAFF.pattern})(er|ant|eur|or|e|a)?", plain(text)))


def is_size(text: str) -> bool:
    return bool(re.fullmatch(r"\d+ ?[x×] ?\d+", text))
