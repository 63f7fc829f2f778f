"""The game of Kill Bique: pure and immutable, with no Django, clock or I/O.

Three to six players play as many rounds as they are. A round deals eight cards each from a deck of
1 to 50 (`cards`, `deal`). Each player lays a tile on the board to bet how far their goat will go
(`bets`). Eight tricks follow: the highest card wins, and its goat advances by the heads on the trick
plus its lowest card (`tricks`, `rounds`). A goat that ends inside its bet earns hearts, and most
hearts wins (`game`, `ranking`). `sight` is what one seat may know of all this.
"""
