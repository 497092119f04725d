from plots.program import run

run("plots.report.command")
