"""Odds, sweeps and simulation."""

from scathe.analysis.measures import Figure as Figure
from scathe.analysis.methods import METHODS as METHODS
from scathe.analysis.methods import TRIALS as TRIALS
from scathe.analysis.methods import Approach as Approach
from scathe.analysis.methods import approach_of as approach_of
from scathe.analysis.previews import Preview as Preview
from scathe.analysis.previews import Previewing as Previewing
from scathe.analysis.queries import subjects as subjects
from scathe.analysis.queries.subjects import Subject as Subject
from scathe.analysis.queries.subjects import is_bare as is_bare
from scathe.analysis.queries.sweep import sweep_subject as sweep_subject
from scathe.analysis.results import Answer as Answer
