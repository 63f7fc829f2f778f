"""The coach: it weighs one seat's moves from that seat's sight and the bots' levels alone.

`deals` guesses the hidden hands, and `lookahead` tries each move on them, in `trials` that the `networks`
play. `advice` makes chances of how the bet ends there, and `review` compares them with what was played.
"""
