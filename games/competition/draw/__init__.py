"""Who sits with whom over an evening: the social golfer problem.

`tables` sizes the tables and counts repeats. `evening` plans all the games together: a tabu `search`,
started at random or from a ready-made pattern (`fields`, `cycles`), then `casting`, which gives the
pattern's parts to the players who have met least. Players are numbered from 0.
"""
