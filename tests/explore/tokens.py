"""Reads and writes schedule tokens, going only by what docs/explore.md says of the format."""

import re
from dataclasses import dataclass, replace

DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
DELAY = 2
DATA = 9


def token_in(report):
    return re.search(r"--schedule (\S+)", report)[1]


def with_check(text):
    hashed = 0xCBF29CE484222325
    for byte in text.encode():
        hashed = (hashed ^ byte) * 0x100000001B3 % 2**64
    folded = hashed ^ hashed >> 16 ^ hashed >> 32 ^ hashed >> 48
    return text + "".join(DIGITS[folded >> shift & 31] for shift in (0, 5, 10))


def spelled(number):
    return DIGITS[number] if number < 16 else DIGITS[16 + number % 16] + spelled(number // 16)


def numbers_in(text):
    for word in re.findall(f"[{DIGITS[16:]}]*[{DIGITS[:16]}]", text):
        yield sum(DIGITS.index(digit) % 16 << 4 * place for place, digit in enumerate(word))


@dataclass(frozen=True)
class Disturbance:
    action: int
    event: tuple
    millis: int
    turns: tuple


@dataclass(frozen=True)
class Schedule:
    head: tuple
    disturbances: tuple

    @staticmethod
    def parse(token):
        numbers = numbers_in(token.removeprefix("1-")[:-3])

        def take(count):
            return tuple(next(numbers) for _ in range(count))

        head = take(4)
        head += take(2 if head[0] & 2 else 0)
        disturbances = []
        for action in numbers:
            event = take(4)
            event += take(event[0] == DATA)
            disturbances.append(Disturbance(action, event, next(numbers), take(action == DELAY)))
        return Schedule(head, tuple(disturbances))

    def having(self, disturbances):
        return replace(self, disturbances=tuple(disturbances))

    def __str__(self):
        numbers = list(self.head)
        for each in self.disturbances:
            numbers += [each.action, *each.event, each.millis, *each.turns]
        return with_check("1-" + "".join(map(spelled, numbers)))
