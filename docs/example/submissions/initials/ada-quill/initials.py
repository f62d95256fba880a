def initials(name):
    letters = ""
    for word in name.upper().split():
        letters += word[0]
    return letters


def surname(name):
    return name.rpartition(" ")[2]
