"""Plots Lancaster's wins at Tewkesbury against its Flight Level. It needs matplotlib as well as vaward."""

import matplotlib.pyplot as plt
from matplotlib.ticker import PercentFormatter

import vaward

levels = range(16, 33, 2)
results = [
    vaward.run("tewkesbury", sets={"sides.lancaster.flight_level": level}, games=1000, replays=False)
    for level in levels
]
rate, low, high = (
    [result.summary["sides"]["lancaster"][key] for result in results] for key in ("rate", "low", "high")
)

figure, axes = plt.subplots()
axes.fill_between(levels, low, high, alpha=0.2, label="95% interval")
axes.plot(levels, rate, marker="o", label="Between captains")
axes.axhline(0.5, color="grey", linestyle=":")
axes.set(title="Tewkesbury", xlabel="Lancaster's Flight Level", ylabel="Games won by Lancaster")
axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
axes.legend()
figure.savefig("flight-level.png")
print("Saved flight-level.png")
