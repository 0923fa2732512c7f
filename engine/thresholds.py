"""Every threshold and prior of the engine. Read them as `thresholds.NAME`, so that the tuner can vary them."""

# Fitted by `python -m benchmarks.tune`, on the tuning writers.

SLIP = 0.01  # the probability that a box does not hold what the rules call for
REPEAT = 0.7  # how strongly the errors of equal-looking boxes in one column or patch are correlated
CLEAR = 0.98  # a reading with a higher likelihood stands, whatever the rules say
ANSWER_ODDS = 20.0  # for the value that a person gave to a similar box
OWN_SUM_ODDS = 20.0  # for a value that brings our sums closer to the player's own
MISCOUNTED = 0.0009  # where own sums differ, a cell that is even this likely to be the cause stays open
WRONG_TOTAL = 0.02  # ask above this probability that a box makes someone's total wrong
ILLEGAL = 0.05  # ask above this probability that a box hides a broken rule
LISTED = 0.01  # a reading that is likelier than this to be wrong stays open
ACCUSING = 0.03  # the same for one that breaks a rule, or makes an own sum wrong
LISTED_DIGIT = 0.1  # the same for a digit of an own sum that is right, and for a tick
LISTED_DIE = 0.01  # the same for a logged die

# All that follow are estimates.

# Likelihoods
PLAIN = 0.999  # sure enough to skip inference, as long as nothing speaks against the reading
CERTAIN = 1 - 1e-5  # no slip is this rare
FLOOR = 1e-7  # no value is ever ruled out
LEGIBLE = 0.4  # below this, a box is not said to hold its likeliest value
MADE_OUT = 0.5  # the same for a hidden box
EMPTY_ODDS = 10  # of an empty box against any one number, as the networks assume them

# Priors of the zones
EMPTY_SHARE = 0.5  # of the boxes that could take a number
SLIP_TO_EMPTY, SLIP_TO_USUAL, SLIP_TO_OTHER = 0.14, 0.07, 0.0025  # to nothing, to each of 1 to 12, to each other number
STRAY = 0.3  # how much rarer a slip is where nothing was meant
RESTART = 0.2  # the share of slips that start a forest's line afresh
STEP_UP = 0.75  # the odds of each next higher macadamia, since players keep a row low
SURELY_WRITTEN = 0.1  # a field's cell that is less likely to be empty lets the field grow on
JOINS_PATCHES = 0.25  # the same for joining corn patches
PEANUT_REACH = 3  # cells; it bounds the work on a photo in which every cell is open

# Priors of ticks, dice and own sums
AS_TICK_BEFORE = 0.8  # that a hidden round box is like the one before it
UNLIKE_ITS_TRAY = 0.05  # the odds of a gap in a logged tray, and of a die in an empty one
NO_FACE_ODDS = 0.02  # that what looks like no face at all is a given face
SUM_RIGHT, SUM_LEFT_OUT, SUM_WITH_OTHER_MAJORITY = 0.8, 0.1, 0.02
SUM_ACROSS_BOXES, SUM_MISADDED, SUM_FAR_OUT, SUM_STRANGE = 0.004, 0.004, 0.0002, 0.00001
MISADDED_BY = 10  # points

# Habits
FEWEST_ALIKE, FEWEST_BLOTS = 2, 4  # marks that make a habit; blotting a mistake is what the sheet says to do
OTHER_SLANT = 5  # degrees beyond a player's own 1s
DICE_USUALLY_SPENT = 0.85  # of a game's

# Questions
MOST_QUESTIONS = 6  # about one sheet; beyond that, a new photo is asked for
LEGIBLE_UNDER_A_MARK = 0.8  # a number that is less clear there is not suspected of breaking a rule
POSSIBLE = 1e-4  # a rarer alternative is not considered
MOST_OFFERS, MOST_OFFERS_HIDDEN = 3, 6
WORTH_OFFERING = 1 / 30  # of the likeliest alternative's probability
EMPTY_WORTH_OFFERING = 0.002  # lower, because it changes a score
HIDDEN_READING_WORTH_OFFERING = 0.05
SURELY_EMPTY = 0.98  # a hidden cell is not asked about above this
LINKED_IF_EMPTY_BELOW, LINKED_IF_LIKE_ABOVE = 0.03, 0.02  # for a box to share its column's or patch's answer
SUM_LIKELY_READ = 0.5  # an unsure own sum that differs from ours counts above this
MOST_ASKED_FOR_A_SUM = 3  # then it is the sum that is wrong
MOST_DICE_SEARCHES = 12  # for the misreading behind a dice fault

# Dice logs
FEWEST_LOGGED_DICE = 3  # in a log, or in a round; fewer is a smudge
SHAKY_DIE = 0.9  # a die read with less confidence
MOST_DICE_ASKED, MOST_SHAKY_DICE = 3, 8  # beyond either, the log is not checked
DICE_SHOW_EVERY_FACE = 45  # so many lack one by chance in 1 game of 600
SIMPLEX_STEPS = 2_000  # ten times what any bot's sheet has needed

# Two photos of one paper
FEWEST_IN_COMMON, MANY_IN_COMMON = 5, 12  # numbers
SHARE_AGREEING, SHARE_AGREEING_OF_MANY = 0.85, 0.65  # two players' sheets differ in most of their cells
SHARE_CONTAINED = 0.9  # of an earlier photo's numbers, in a later one
SHARE_PERHAPS_TYPED = 0.5  # of a typed sheet's numbers, in a photo that may be of it
CONTRADICTS = 0.9  # a photo that is this sure of another value is not simply outvoted
GAINED_IN_A_ROUND = 9  # numbers; nobody erases this many
GREW = 5  # numbers gained between two photos, which show that play went on
SHARE_BEHIND, NUMBERS_BEHIND = 0.6, 20  # a sheet with no ticks to go by, against one that has them
LATE_S = 15 * 60  # a sheet that comes this long after a whole game's others may be from the next
