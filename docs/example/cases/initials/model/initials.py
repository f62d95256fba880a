def initials(name):
    return "".join(word[0].upper() for word in name.split())


def surname(name):
    return name.split()[-1]
