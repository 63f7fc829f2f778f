import argparse
import random

from tests.faults.storm import Storm, server_for_a_storm
from tests.support.receivers import Receiver

parser = argparse.ArgumentParser("python -m tests.faults", description="Play games under kill -9.")
parser.add_argument("--kills", type=int, default=50)
parser.add_argument("--tables", type=int, default=8)
parser.add_argument("--seed", type=int, default=random.randrange(10**6))
options = parser.parse_args()

print(f"Seed {options.seed}")
with Receiver() as relay, server_for_a_storm(relay) as server:
    storm = Storm(server, options.seed, relay)
    try:
        storm.run(kills=options.kills, tables=options.tables)
    except Exception:
        print(server.log[-10_000:])
        raise
print(f"{len(storm.games)} games finished. Each of {storm.moves} answered moves is stored once.")
print(f"So are the ratings of {sum(game.view['rated'] for game in storm.games)} rated games.")
print(f"So is each of {len(storm.evenings.approved)} approved pads,", end=" ")
print(f"and the result of each of {len(storm.meetings.games)} tables dealt online.")
print(f"Each of {len(storm.evenings.left_waiting)} turns left waiting had one notice.")
print("Clients met:", ", ".join(f"{count} x {what}" for what, count in sorted(storm.mishaps.items())))
