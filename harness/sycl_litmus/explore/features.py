"""The ingredients of a program beyond the plainest one, and the rules that govern them."""

from collections.abc import Set
from enum import StrEnum, auto


class Feature(StrEnum):
    """The more particular come first: they are the likelier cause of a fault that needs them."""

    REPLACED_ACCESSOR = auto()
    DEFAULT_REQUIRE = auto()
    DEFAULT_ACCESSOR = auto()
    EMPTY_PLACEHOLDER = auto()
    EMPTY_HOST_ACCESSOR = auto()
    ZERO_BUFFER = auto()
    ZERO_RANGE = auto()
    SUB_BUFFER = auto()
    REINTERPRET = auto()
    ALLOCATOR = auto()
    ASSIGN = auto()
    MOVE = auto()
    SPARE_REQUIRE = auto()
    PLACEHOLDER_SHORTCUT = auto()
    PLACEHOLDER_REUSE = auto()
    PLACEHOLDER = auto()
    NO_INIT = auto()
    USE_HOST_PTR = auto()
    PAGE_ALIGNED = auto()
    LARGE = auto()
    RANGED = auto()
    DIMENSIONS = auto()
    LATE_ACCESSOR = auto()
    BOTH_USED = auto()
    TWO_ACCESSORS = auto()
    SECOND_THREAD = auto()
    SECOND_DEVICE = auto()
    SECOND_CONTEXT = auto()
    QUEUE_COPY = auto()
    EMPTY_GROUP = auto()
    EVENT_LIST = auto()
    EVENT_THROW = auto()
    THROW_ASYNCHRONOUS = auto()
    THROWING_TASK = auto()
    BLOCKING_TASK = auto()
    HOST_TASK = auto()
    UPDATE_HOST = auto()
    MEMSET = auto()
    USM_FILL = auto()
    MEMCPY = auto()
    COPY = auto()
    FILL = auto()
    SHORTCUT = auto()
    USM_DEVICE = auto()
    USM_SHARED = auto()
    USM_HOST = auto()
    DEPENDS_ON = auto()
    IN_ORDER = auto()
    BUFFER_COPY = auto()
    SMART_POINTER = auto()
    CONST_DATA = auto()
    CONTAINER = auto()
    WRITE_BACK = auto()
    FINAL_WEAK_POINTER = auto()
    FINAL_ITERATOR = auto()
    FINAL_DATA = auto()
    KHR_FLUSH = auto()
    KHR_EMPTY = auto()
    LOCK = auto()
    GATE = auto()


# The rule that says a feature changes nothing about the order of events.
_ORDER_RULES = {
    Feature.REPLACED_ACCESSOR: "accessor.empty.default-no-dependency",
    Feature.EMPTY_HOST_ACCESSOR: "accessor.empty.host-barrier",
    Feature.ZERO_BUFFER: "accessor.empty.zero-buffer-depends",
    Feature.ZERO_RANGE: "accessor.empty.zero-range-depends",
}
# The rule that says it works at all.
_USE_RULES = {
    Feature.DEFAULT_REQUIRE: "accessor.empty.default-require",
    Feature.DEFAULT_ACCESSOR: "accessor.empty.default-in-kernel",
    Feature.EMPTY_PLACEHOLDER: "accessor.empty.require-placeholder",
    Feature.ZERO_BUFFER: "accessor.empty.of-zero-buffer",
    Feature.ZERO_RANGE: "accessor.empty.zero-range",
    Feature.SUB_BUFFER: "buffer.sub.reaches-parent",
    Feature.REINTERPRET: "buffer.dtor.reinterpret-is-copy",
    Feature.ALLOCATOR: "buffer.dtor.custom-allocator",
    Feature.ASSIGN: "buffer.dtor.assign-releases",
    Feature.SPARE_REQUIRE: "placeholder.bind.redundant",
    Feature.PLACEHOLDER_SHORTCUT: "placeholder.bind.shortcuts",
    Feature.PLACEHOLDER_REUSE: "placeholder.bind.reuse",
    Feature.PLACEHOLDER: "placeholder.bind.require",
}


def in_order(features: Set[Feature]) -> list[Feature]:
    return [feature for feature in Feature if feature in features]


def rules_of(features: Set[Feature], about_order: bool) -> list[str]:
    ordered = in_order(features)
    order_rules = _ORDER_RULES if about_order else {}
    return [
        *(order_rules[each] for each in ordered if each in order_rules),
        *(_USE_RULES[each] for each in ordered if each in _USE_RULES and each not in order_rules),
    ]
