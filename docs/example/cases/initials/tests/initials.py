def initials(name):
    """The first letter of each word, as a capital.

    >>> initials("Ada Quill")
    'AQ'
    >>> initials("di van vale")
    'DVV'
    """


def surname(name):
    """The last word.

    >>> surname("Cy J. Thorn")
    'Thorn'
    """
