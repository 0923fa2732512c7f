"""Every threshold and prior of the engine. Read them as `thresholds.NAME`, so that the tuner can vary them."""

from datetime import timedelta

# Fitted by `python -m benchmarks.tune`, on the tuning writers.

SLIP = 0.01  # the probability that a box does not hold what the rules call for
CLEAR = 0.98  # a reading with a higher likelihood stands, whatever the rules say
STANDS = 0.1  # and so does one with a higher posterior, so that the rules hide no illegal number
OVERRULED = 0.75  # where the rules overrule a corn number with a higher likelihood, a person looks
WRONG_TOTAL = 0.02  # a cell needs a check above this probability that it makes someone's total wrong
LISTED = 0.01  # a reading that is likelier than this to be wrong is unsure
MAY_BE_RIGHT = 0.01  # an own sum that is this likely to be ours, misread, does not differ

# All that follow are estimates.

# Likelihoods
PLAIN = 0.999  # sure enough to skip inference, as long as nothing speaks against the reading
FLOOR = 1e-7  # no value is ever ruled out
LEGIBLE = 0.4  # below this, a box is not said to hold its likeliest value
VAGUE = 0.3  # that a mark which counts stands for another number than it looks like
LOOK_ALIKE = 0.5  # the odds that a box was misread as one like it was
MOST_OFFERS = 3  # a doubt's alternatives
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

# Priors of dice
UNLIKE_ITS_TRAY = 0.05  # the odds of a gap in a logged tray, and of a die in an empty one
NO_FACE_ODDS = 0.02  # that what looks like no face at all is a given face

# Dice logs
FEWEST_LOGGED_DICE = 3  # in a log, or in a round; fewer is a smudge
SIMPLEX_STEPS = 2_000  # ten times what any bot's sheet has needed

# Two photos of one paper
FEWEST_IN_COMMON, MANY_IN_COMMON = 5, 12  # numbers
SHARE_AGREEING, SHARE_AGREEING_OF_MANY = 0.85, 0.65  # two players' sheets differ in most of their cells
SHARE_CONTAINED = 0.9  # of an earlier photo's numbers, in a later one
SHARE_PERHAPS_TYPED = 0.5  # of a typed sheet's numbers, in a photo that may be of it
CONTRADICTS = 0.9  # a photo that is this sure of another value is not simply outvoted
GAINED_IN_A_ROUND = 9  # numbers; nobody erases this many

# Which game a sheet is from
SHORTEST_GAME = timedelta(minutes=15)
LONGEST_PAUSE = timedelta(hours=4)  # a game in which nothing happens for so long has ended
LATEST_SHEET = timedelta(hours=12)  # one that comes later is not asked about as late
LEAST_BREAK, CLEAR_BREAK = timedelta(minutes=1), 3  # between two games in a heap; times the longest pause in either
