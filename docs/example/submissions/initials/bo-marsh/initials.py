def initials(name):
    return "".join(word[0] for word in name.title().split())


def sirname(name):
    return name.split()[-1]
