"""What the questions about a scenario take and give."""

from scathe.analysis.labels import read_number as read_number
from scathe.analysis.measures import roughest as roughest
from scathe.analysis.queries.askable import Menu as Menu
from scathe.analysis.queries.askable import choices_met as choices_met
from scathe.analysis.queries.askable import menu_of as menu_of
from scathe.analysis.queries.axes import contenders as contenders
from scathe.analysis.queries.costs import cost_names as cost_names
from scathe.analysis.queries.sensitivity import names_reached as names_reached
from scathe.analysis.queries.stats import Stat as Stat
from scathe.analysis.queries.stats import stats_of as stats_of
from scathe.analysis.queries.tune import narrowed as narrowed
