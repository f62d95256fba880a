# Di Vale (an invented student)


def coins(cents):
    quarters = cents // 25
    dimes = cents % 25 // 10
    nickels = cents % 25 % 10 // 5
    print([25] * quarters + [10] * dimes + [5] * nickels + [1] * (cents % 5))


cents = int(input("Amount in cents: "))
if cents < 0:
    print("The amount cannot be negative.")
elif cents > 0:
    print("Coins needed:", cents // 25 + cents % 25 // 10 + cents % 25 % 10 // 5 + cents % 5)
