"""Who sits with whom over a meeting: the social golfer problem.

`seating` sizes the tables and counts repeats. `meeting` plans all the games together: a tabu `search`,
started at random or from a ready-made pattern (`fields`, `cycles`), then `casting`, which gives the
pattern's parts to the players who have met least. Players are numbered from 0. `changes` takes one
player off a game already drawn, or seats one.
"""
