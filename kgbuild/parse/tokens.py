"""Split text into the words of the English UD treebanks, with exact offsets."""

import re
from dataclasses import dataclass
from functools import lru_cache


@dataclass(slots=True)
class Token:
    form: str
    start_char: int
    end_char: int


# These keep their full stop as listed, or in capitals.
_ABBREVIATIONS = """
    Mr Mrs Ms Messrs Dr Drs Prof Sr Jr St Sts Mt Ft Gen Col Lt Maj Capt Cpl Sgt Pvt Adm Cmdr Brig
    Sen Sens Rep Reps Gov Pres Rev Hon Fr Supt Det Insp Atty Inc Ltd Co Corp Bros Pty Dept Univ Assn
    Ave Blvd Rd Hwy Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thur Thurs Fri
    Ala Ariz Calif Colo Conn Fla Ga Ind Kan Ky La Md Mass Mich Minn Mo Mont Neb Nev Okla Pa Tenn Tex
    Va Vt Wash Wis Wyo Ph.D Vol Vols Fig Figs Eq Esq
    mr mrs dr etc vs v al cf ca c approx esp incl pp p vol ed eds ext inc ltd viz
""".split()  # noqa: SIM905
# The treebanks split at hyphens, except after these.
_PREFIXES = """
    e a u x anti arch bi bio co counter cross cyber de eco ex extra inter intra macro mega micro mid
    mini mis multi neo non over pan para post pre pro pseudo quasi re semi sub super trans tri ultra
    un uni vice
""".split()  # noqa: SIM905

# `\w` lacks accents and vowel signs, and the invisible marks that may stand within a word.
_MARKS = r"\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u00ad\u200c\u200d"
_LETTER = rf"(?:[^\W_]|[{_MARKS}])"
_APOSTROPHE = "['’‘´ʼ`]"
_SHORT = "|".join(re.escape(form) for a in _ABBREVIATIONS for form in (a, a[0] + a[1:].upper()))
_PIECE = re.compile(
    rf"""
      (?:https?://|ftp://|www\.|mailto:|[A-Za-z]:\\)[^"<>“”]*[^"<>“”.,;:!?)\]'’]
    | [\w.+-]{{1,64}}@\w+(?:[.-]\w+)*
    | (?:[A-Za-z]\.){{2,}}(?!{_LETTER}) | (?:{_SHORT}|[A-HJ-Z])\.(?![a-z.]|\d{{3}})
    | \d{{3}}-\d{{3}}-\d{{4}} | \d{{3}}-\d{{4}}(?!\d) | \d{{4}}-\d\d-\d\d | \d+(?:/\d+)+
    | \d+(?:[.,:]\d+)*(?=(?i:[ap]m|k|m|bn|km|kg|mm|cm|ft|lbs?|mph|mg|ml|[mg]b|hrs?|mins?)\b)
    | \d+(?:[.,:]\d+)+(?:s|st|nd|rd|th)? | {_APOSTROPHE}\d\ds?\b(?!{_APOSTROPHE})
    | (?:US|AU|NZ|HK|A|C)\$ | [A-Z]{{1,3}}&[A-Z]{{1,3}}\b | (?i:b/c|w/o|w/|c/o|n/a)(?!\w)
    | [:;]-?[()DP](?!\w) | (?<!\w)\.\d+
    | (?i:(?:{"|".join(_PREFIXES)})-(?={_LETTER}))?{_LETTER}+
      (?:(?:{_APOSTROPHE}|_+|\.(?=[a-z]{{2,4}}\b|\d)){_LETTER}+)*
    | [.!?]+ | ``|'' | (?P<mark>[-*=_~+<>#/$])(?P=mark)* | .[\ufe0f\U0001f3fb-\U0001f3ff]*
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(
    rf"""(?: n{_APOSTROPHE}t | {_APOSTROPHE}(?:s|m|d|ll|re|ve)
           | (?<=^can)not | (?<=^gon)na | (?<=^wan)na | (?<=^got)ta | (?<=^i)(?:m|ve)
           | (?:(?<=^(?:do|ca))|(?<=^did)|(?<=^does)|(?<=^is))nt | (?<=^that)s )$""",
    re.VERBOSE | re.IGNORECASE,
)
_CHUNK = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")
_NUMBER_FOLLOWS = re.compile(r"\s\d")


@lru_cache(maxsize=100_000)
def _split(chunk: str) -> tuple[str, ...]:
    forms: list[str] = []
    for match in _PIECE.finditer(chunk):
        form = match[0]
        clitic = _CLITIC.search(form)
        if clitic and clitic.start() and form not in ("IM", "IVE"):
            forms += (form[: clitic.start()], clitic[0])
        elif form in ("s", "S") and len(forms) > 1 and forms[-1] in "'’":  # "the U.S.'s"
            forms[-1] += form
        else:
            forms.append(form)
    return tuple(forms)


def tokenise(text: str, start: int, end: int) -> list[Token]:
    tokens = []
    for match in _CHUNK.finditer(text, start, end):
        chunk, position = match[0], match.start()
        numbering = chunk in ("No.", "no.", "Nos.") and _NUMBER_FOLLOWS.match(text, match.end())
        for form in (chunk,) if numbering else _split(chunk):
            tokens.append(Token(form, position, position := position + len(form)))
    return tokens


def split_at_spaces(text: str, start: int, end: int) -> list[Token]:
    return [Token(match[0], *match.span()) for match in _CHUNK.finditer(text, start, end)]
