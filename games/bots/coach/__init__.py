"""The coach: it weighs one seat's moves from that seat's sight alone.

`deals` guesses the hidden hands, `lookahead` tries each move on them, and `forecast` says how a bet will
end from where that stops. `advice` makes chances of it all, and `review` compares them with what was played.
"""
