from random import randint

secret = randint(1, 100)
while (guess := int(input("> "))) != secret:
    print("too high" if guess < secret else "too low")
print("correct")
