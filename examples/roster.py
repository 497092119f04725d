"""The cheapest week's roster for five nurses."""

import amk

WAGES = {"Ada": 30, "Ben": 25, "Cy": 25, "Dee": 20, "Eli": 18}
DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri"]

roster = amk.Model("roster")
works = {(nurse, day): roster.variable() for nurse in WAGES for day in DAYS}
for day in DAYS:
    roster.add_at_least([works[nurse, day] for nurse in WAGES], 3)
for nurse in WAGES:
    roster.add_at_most([works[nurse, day] for day in DAYS], 4)
roster.add_clause([-works["Eli", "Fri"]], weight=10)  # a wish, which costs 10 if it is broken
roster.minimize((WAGES[nurse], shift) for (nurse, _), shift in works.items())

best = roster.optimize(timeout=10, on_solution=lambda found: print("cost", found.cost))
print(best.status, best.cost)
for day in DAYS:
    print(day, *(nurse for nurse in WAGES if best.value(works[nurse, day])))
