"""Playing."""

from scathe.play.game import FIRST_CHARACTER as FIRST_CHARACTER
from scathe.play.joining import entrants as entrants
from scathe.play.joining import idle_settings as idle_settings
from scathe.play.outline import Runnable as Runnable
from scathe.play.real_dice import RealDie as RealDie
from scathe.play.saving.misfits import MisfitError as MisfitError
from scathe.play.session import Move as Move
from scathe.play.session import Session as Session
from scathe.play.session import mend_file as mend_file
