"""The words that a name may not show to strangers, unless the operator gives a list of their own.

Words that are also people's names, such as Dick, Fanny or Con, are left out. A hyphen joins a phrase.
"""

_ENGLISH = """
    anal arse arsehole ass asshole bastard bitch bitches blowjob bollocks boobs bullshit cock cocksucker cunt
    dickhead dildo fag faggot fuck fucked fucker fuckers fucking handjob horny jizz kike kill-yourself kys
    milf motherfucker nigga niggas nigger niggers nude nudes paedo paedophile paki pedo pedophile penis piss
    porn pussy rape rapist retard retarded sex sexy shit shithead slut tits tranny twat vagina wank wanker
    whore
"""
_FRENCH = """
    baise baiser batard bicot bite bougnoule branlette branleur chatte chier connard connards connasse conne
    couille couilles encule enculee enculer encules enfoire fdp gouine gros-con merde negre negro nichons
    nique niquer ntm pd pede pedale petasse petit-con porno pouffiasse putain pute putes salaud sale-con
    salopard salope salopes sexe sodomie suceuse ta-gueule tapette tarlouze viol violeur youpin zizi
"""
# Hate words, and apps by which a stranger could contact a child elsewhere.
_BOTH = "hitler kkk nazi nazis discord gmail hotmail instagram onlyfans snapchat telegram tiktok whatsapp"

DEFAULT_UNFIT_WORDS = tuple(f"{_ENGLISH} {_FRENCH} {_BOTH}".split())
