"""What a player may be called, and when two names count as one."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST = 2
LONGEST = 20
SEPARATORS = " -_.'"

# Letters that have no accent to take off, then those that pass for a Latin letter in either case.
# The capital I looks like l, and case does not count, so i joins them.
PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
    | dict(zip("øłđðħŧŋıəɛɔɓɗƙ", "olddhtnleecbdk", strict=True))
    | dict(zip("авекмнорстухѕіјһӏԁԛԝүьѵ", "abekmhopctyxsljhldqwybv", strict=True))
    | dict(zip("αβεζηικμνορτυχ", "abezhlkmnoptyx", strict=True))
    | dict(zip("օոսհզցտլ", "onuhqgsl", strict=True))
    | dict(zip("i10", "llo", strict=True))
)
# Scripts by the first word of their letters' Unicode names. A name keeps to one of them,
# except that the East Asian ones mix with each other and with Latin.
EAST_ASIAN = {"CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL"}
SCRIPTS = EAST_ASIAN | {
    *("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN", "HEBREW", "ARABIC", "ETHIOPIC"),
    *("DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI", "ORIYA", "TAMIL", "TELUGU", "KANNADA"),
    *("MALAYALAM", "SINHALA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN"),
}
ACCENT = re.compile("[\u0300-\u034e]")

RESERVED_ANYWHERE = ("computer", "deleted")
RESERVED_WORDS = ("guest", "demo", "demonstration")  # Whole words, so that Demond is welcome.
RESERVED_NAMES = ("random", "beginner", "club", "expert", "bot", "you", "me", "anonymous")
STAFF_WORDS = ("admin", "administrator", "moderator", "staff", "parlour")


def tidy(text: str) -> str:
    """The name as it is stored: one form of each letter, plain punctuation, single spaces."""
    text = re.sub("[‘’ʼ´]", "'", text)
    text = re.sub("[‐‑–—]", "-", text)
    return " ".join(unicodedata.normalize("NFKC", text).split())


def key(text: str) -> str:
    """The same for all names that differ only by case, accents, separators or look."""
    letters = ACCENT.sub("", unicodedata.normalize("NFKD", tidy(text).casefold()))
    plain = letters.translate(PLAIN).replace("rn", "m").replace("vv", "w").replace("'", "")
    return re.sub(r"[ \-_.]+", " ", plain).strip()


def validate(text: str) -> None:
    """Refuse a name that nobody may have, staff included."""
    name = tidy(text)
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A name has %(shortest)d to %(longest)d characters.")
            % {"shortest": SHORTEST, "longest": LONGEST}
        )
    _check_characters(name)
    joined = key(name).replace(" ", "")
    if (
        any(key(word) in joined for word in RESERVED_ANYWHERE)
        or joined in map(key, RESERVED_NAMES)
        or _has_word(name, RESERVED_WORDS)
    ):
        raise ValidationError(
            _("That name could be taken for the computer, a guest or another of the site's labels.")
        )


def validate_for_player(text: str) -> None:
    validate(text)
    if _has_word(tidy(text), STAFF_WORDS):
        raise ValidationError(_("That name could be taken for one of the site's staff."))


def _check_characters(name: str) -> None:
    scripts = set()
    for character in name:
        if character in SEPARATORS + "0123456789" or ACCENT.match(character):
            continue
        description = unicodedata.name(character, "")
        script = description.partition(" ")[0]
        if (
            unicodedata.category(character)[0] not in "LM"
            or script not in SCRIPTS
            or "FILLER" in description  # Hangul has letters that print as nothing.
            or (script == "LATIN" and not key(character).isascii())
        ):
            shown = character if character.isprintable() else f"U+{ord(character):04X}"
            raise ValidationError(
                _("A name cannot have “%(character)s”. Use letters, digits, spaces and - _ . '")
                % {"character": shown}
            )
        scripts.add(script)
    if not name[0].isalnum():
        raise ValidationError(_("A name starts with a letter or a digit."))
    if re.search(f"{ACCENT.pattern}{{3}}", name):
        raise ValidationError(_("That name has too many accents on one letter."))
    if len(scripts) > 1 and not scripts <= EAST_ASIAN | {"LATIN"}:
        raise ValidationError(_("Keep to one alphabet in a name."))


def _has_word(name: str, words: tuple[str, ...]) -> bool:
    """Finds "guest" in "Guest 7", "gUeSt7", "TheGuest" and "g.u.e.s.t"."""
    camel = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    parts = [re.sub(r"[ \-_.']", "", name), *re.split(r"[ \-_.']", f"{name} {camel}")]
    return any(
        key(part[: len(word)]) == key(word) and not part[len(word) :].strip("0123456789")
        for part in parts
        for word in words
    ) or any(key(part) in map(key, words) for part in parts)
