# Assignment 2

def f(g, w, a, b, p, q):
    if a < 0 or b < 0 or a + p * len(w) > 20 or b + q * len(w) > 20:
        return 2
    z = 0
    while z < len(w):
        u = a + p * z
        v = b + q * z
        if g[u][v] == '_':
            if u + q < 20 and v + p < 20 and g[u + q][v + p] != '_':
                return 1
            if u - q >= 0 and v - p >= 0 and g[u - q][v - p] != '_':
                return 1
        elif g[u][v] != w[z]:
            return 1
        z += 1
    for z in range(len(w)):
        g[a + p * z][b + q * z] = w[z]
    return 0

def f2(g, w):
    e = 3
    for a in range(400):
        for z in range(len(w)):
            if g[a // 20][a % 20] == w[z]:
                e = f(g, w, a // 20 - z, a % 20, 1, 0)
                if e != 0:
                    e = f(g, w, a // 20, a % 20 - z, 0, 1)
                if e == 0:
                    return 0
    return e

def crossword(L):
    g = [['_'] * 20 for i in range(20)]
    o = True
    for w in L:
        if o:
            e = f(g, w, 10, (20 - len(w)) // 2, 0, 1)
            o = e != 0
        else:
            e = f2(g, w)
        if e > 0:
            print(w, ['', 'illegal adjacencies', 'reaches outside grid', 'no matching letter'][e])
    for a in g:
        print('  '.join(a))

crossword(['winter', 'snow', 'ice', 'sled', 'frost'])
crossword(['summer', 'sun', 'sand', 'melon', 'dune'])
