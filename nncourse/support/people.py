"""Compare people's names, however they are written."""

import unicodedata


def simplified(text: str) -> str:
    """Only the letters and digits, without case or accents. Platforms drop the rest from names.

    >>> simplified("O'Brien, Zoë")
    'obrienzoe'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def spellings(name: str) -> set[str]:
    """A name with each of its parts first, in the form that `simplified` gives.

    >>> sorted(spellings("Lovelace, Ada"))
    ['adalovelace', 'lovelaceada']
    """
    words = name.replace(",", " ").split()
    return {simplified("".join(words[i:] + words[:i])) for i in range(len(words))} - {""}
