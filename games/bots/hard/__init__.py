"""The hard bot: small neural networks that learned the game by playing themselves.

`player` turns a seat's sight into `tables`, and takes the move that `policy` scores highest from the
`features`. `training` makes weights.npz, out of rounds played by `selfplay`.
"""
