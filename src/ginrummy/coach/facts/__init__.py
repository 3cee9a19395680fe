"""What the coach can say. Each fact is a record, and its sentences must be true as they are read.

An *out* is an unseen card that would meld some of the hand's deadwood, and so lower it. A card is
*gone* if it is in the pile or among the opponent's pickups. A fact that compares two discards
favours `discard` over `rival`. Fields called `chance`, `gain` or `worth` are the engine's
estimates; all the others are counts. No field holds words: `words` finds them when they are
wanted, in the reader's language.
"""
