from plots.program import run

run("plots.check.command")
