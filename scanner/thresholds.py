"""Every threshold that decides what the scanner reports. Read them as `thresholds.NAME`, so the tuner can vary them."""

# Fitted by `python -m benchmarks.tune`, on the tuning writers.

CROSSED_ODDS = 0.5  # of a cancelled box in play, against in training
OTHER_ODDS = 0.1  # the same for a doodle or a covered box
ODD_HAND = 0.003  # the share of numbers so oddly written that confidence in which one means little
SAME_HAND = 3.4  # the weight of a box's similarity to its writer's others
INKED = 0.06  # the share of the light that is taken in a cell with ink in it
FAINT = 0.45  # the share of the sheet's pen under which writing is no ordinary number
MARK_COUNTS, STRUCK_COUNTS = 0.01, 0.7  # that a mark stands for a number, and that one with a stroke through it does
SLANTED = 25  # degrees beyond its writer's slant, from which a straight stroke may be a slash
SHAPELESS = 0.3  # the probability that what is like no one number, or like a slash, is none

# Fitted once to the networks' outputs on the tuning writers' games. No command repeats that fit.

PLAIN_AT_A_GLANCE = 0.995  # above this, a box gets no close-up
GLANCE_WEIGHT_ALONE = 1.25  # the small network is underconfident on plain boxes
GLANCE_WEIGHT, CLOSE_UP_WEIGHT = 0.22, 0.71  # of each network's logits
REFERENCE_BOXES = 2  # plain boxes of each number that get a close-up for their embedding
PLAIN_CLOSE_UP, MOST_VIEWED_AGAIN = 0.98, 24  # below this, so many boxes are viewed again, or in a mirror
SAME_HAND_PASSES = 2
UNRELATED = 0.13  # a cosine similarity that speaks neither for a number nor against it
STEEPNESS = 2.4  # a close similarity says far more than a loose one
FEW_BOXES = 0.16  # shrinks the similarity to a number that few boxes hold
ONLY_WHICH = 0.6  # a cancelled 4 looks like its writer's 4s too, so similarity says less of whether a number stands
ERRATIC, STEADY = 0.4, 0.75  # the mean similarity among a sheet's boxes of one number
OUT_OF_RANGE_ODDS = 0.005  # that a box is an example of a number which no box of its kind takes

# Chosen by hand, on the tuning writers' sheets with one habit each.

PEN_RANK = 0.75  # the quantile of a sheet's numbers that is its pen
FAINT_PEN, USUAL_PEN, MOST_GAMMA = 0.36, 0.45, 6  # the light that a pen takes; on the tuning forms' real ink
STRAIGHT = 0.17  # a slash's breadth against its length, at most
FEWEST_HARD, MIRRORED_FIRST = 6, 4  # cells, before any is tried in a mirror, and those that are tried first

# All that follow are estimates.

# Likelihoods
BLANK_ODDS = 4  # in play, against in training
VAGUE_TEMPERATURE = 3  # for ranking the numbers that the networks all but rule out
SEEMS_COVERED = 0.3
HIDDEN_IS_EMPTY = 0.3
HIDDEN_NUMBER_TRUSTED = 0.9  # how far a number is believed that shows in a hidden box
MOST_LIKELIHOODS = 6  # kept for a box
NEGLIGIBLE = 1e-5

MOST_REVERSED_ODDS = 30

# Photos. `python -m benchmarks.robustness` shows what passes them.
FEWEST_PX_PER_MM, AMPLE_PX_PER_MM = 2.0, 4.0  # to be read at all, and to need no larger decoding
MOST_BLUR_MM = 0.5
DIMMEST_PAPER = 28  # of 255
SMALLEST_PICTURE_PX = 600
FEWEST_MARKERS = 3
MOST_HIDDEN, MOST_CELLS_HIDDEN = 0.6, 0.2  # of a printout's boxes, and of a board's cells
SHOWS_THROUGH = 0.8  # a marker's black against its white, on the back of the paper
FAINT_SIDE = 0.3  # of a box's outline, against the usual in its photo
PLAIN_SIDE = 0.42  # the same, for each side of a cell that is taken for blank
BRIGHTER = 1.09  # than its surroundings, at most, for such a cell
INKED_SIDE = 0.8  # as bright as the paper just outside, at most

SURE_OF_A_NAME = 0.88  # Tesseract's confidence
