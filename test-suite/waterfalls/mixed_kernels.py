"""Random kernels that mix accesses through divergent descriptors with other code.

Each piece of IR is written together with a step that does the same in Python, lane by lane.
A lane writes only its own words, and reads another's only between barriers, so nothing races.
The buffers start one word apart, so they alias each other and the global accesses.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from references import RAW_BUFFER_FLAGS, TABLE_WORDS, WORD, Words, noise

LANES = 64
BUFFERS = 10
# After the table come words that nothing writes, and then each kernel's own.
CONSTANT_WORDS = 128
LANE_WORDS = 24
KERNEL_WORDS = LANES * LANE_WORDS
UNBOUNDED = 1 << 30
# The value of the parameter %n.
N = 3

GLOBAL = "ptr addrspace(1)"
LOCAL = "ptr addrspace(3)"
RESOURCE = "ptr addrspace(8)"
VECTOR = "<4 x i32>"
PARAMETERS = f"{GLOBAL} %table, i32 %n"
SUPPORT = """
@local = internal addrspace(3) global [64 x i32] poison
define internal i32 @callee(i32 %a, ptr addrspace(1) %p) noinline {
  %old = load i32, ptr addrspace(1) %p
  store i32 %a, ptr addrspace(1) %p
  ret i32 %old
}
!0 = !{}
"""

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "xor": operator.xor,
    "and": operator.and_, "or": operator.or_, "shl": operator.lshift, "lshr": operator.rshift,
    "urem": operator.mod,
}
COMPARES: dict[str, Callable[[int, int], bool]] = {
    "ult": operator.lt, "uge": operator.ge, "eq": operator.eq,
}

Lanes = list[int]
Step = Callable[[Lanes], None]


@dataclass
class Value:
    name: str
    lanes: Words

    def __str__(self) -> str:
        return self.name

    def __getitem__(self, t: int) -> int:
        return self.lanes[t]


def constant(number: int) -> Value:
    return Value(str(number), [number] * LANES)


@dataclass
class Buffer:
    name: str
    type: str
    # In words from the end of the table; the other two are in bytes.
    start: Value
    size: Value
    soffset: Value


def initial_memory(kernels: int) -> Words:
    memory = [0] * TABLE_WORDS + noise(CONSTANT_WORDS + kernels * KERNEL_WORDS)
    for key in range(BUFFERS):
        memory[4 * key:4 * key + 4] = 4 * (TABLE_WORDS + key), 0, UNBOUNDED, RAW_BUFFER_FLAGS
    return memory


def own_words(position: int) -> slice:
    """The part of memory that belongs to a module's kernel at this position."""
    first = TABLE_WORDS + CONSTANT_WORDS + position * KERNEL_WORDS
    return slice(first, first + KERNEL_WORDS)


def perform(steps: list[Step], lanes: Lanes) -> None:
    for step in steps:
        step(lanes)


def perform_if(condition: Value, outcome: int, steps: list[Step], lanes: Lanes) -> None:
    perform(steps, [t for t in lanes if condition[t] == outcome])


class Builder:
    """Writes IR, and the steps that mean the same."""

    def __init__(self, memory: Words) -> None:
        self.memory = memory
        self.lines = ["entry:"]
        self.steps: list[Step] = []
        self.block = "entry"
        self.names = 0

    def fresh(self, prefix: str = "%v") -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def emit(self, text: str) -> None:
        self.lines.append(f"  {text}")

    def begin(self, block: str) -> None:
        self.lines.append(f"{block}:")
        self.block = block

    def unmodelled(self, text: str) -> str:
        name = self.fresh()
        self.emit(f"{name} = {text}")
        return name

    def assign(self, value: Value, compute: Callable[[int], int]) -> Value:
        def step(lanes: Lanes) -> None:
            for t in lanes:
                value.lanes[t] = compute(t) & WORD

        self.steps.append(step)
        return value

    def define(self, text: str, compute: Callable[[int], int]) -> Value:
        return self.assign(Value(self.unmodelled(text), [0] * LANES), compute)

    def effect(self, text: str, act: Callable[[int], int]) -> None:
        self.emit(text)
        self.assign(constant(0), act)

    def binary(self, opcode: str, a: Value, other: Value | int, type: str = "i32") -> Value:
        b = constant(other) if isinstance(other, int) else other
        function = ARITHMETIC[opcode]
        return self.define(f"{opcode} {type} {a}, {b}", lambda t: function(a[t], b[t]))

    def compare(self, predicate: str, a: Value, b: Value) -> Value:
        function = COMPARES[predicate]
        return self.define(f"icmp {predicate} i32 {a}, {b}", lambda t: function(a[t], b[t]))

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        text = f"select i1 {condition}, i32 {a}, i32 {b}"
        return self.define(text, lambda t: a[t] if condition[t] else b[t])

    def address(self, offset: Value) -> str:
        return self.unmodelled(f"getelementptr i8, {GLOBAL} %data, i32 {offset}")

    def load(self, offset: Value, suffix: str = "") -> Value:
        text = f"load i32, {GLOBAL} {self.address(offset)}{suffix}"
        return self.define(text, lambda t: self.read(offset[t] // 4))

    def store(self, offset: Value, data: Value) -> None:
        text = f"store i32 {data}, {GLOBAL} {self.address(offset)}"
        self.effect(text, lambda t: self.exchange(offset[t] // 4, data[t]))

    def read(self, word: int | None) -> int:
        """None is out of bounds."""
        return 0 if word is None else self.memory[TABLE_WORDS + word]

    def exchange(self, word: int | None, new: int) -> int:
        old = self.read(word)
        if word is not None:
            self.memory[TABLE_WORDS + word] = new & WORD
        return old


class Kernel(Builder):
    """`text` is the IR, and `run` does to `memory` what the kernel must do."""

    def __init__(self, seed: int, position: int, wave: int, memory: Words) -> None:
        super().__init__(memory)
        self.name = f"seed{seed}"
        self.random = Random(seed)
        self.wave = wave
        self.depth = 0
        self.in_loop = False
        self.first_byte = 4 * (own_words(position).start - TABLE_WORDS)

        self.emit(f"%data = getelementptr i32, {GLOBAL} %table, i32 {TABLE_WORDS}")
        self.n = Value("%n", [N] * LANES)
        self.lane = self.define("call i32 @llvm.amdgcn.workitem.id.x()", lambda t: t)
        self.own = self.first_byte_of(self.lane)
        self.input = self.load(self.binary("shl", self.lane, 2))
        self.values = [self.n, self.input]
        self.flags: list[Value] = []
        self.keys = [self.new_key() for _ in range(self.random.randint(1, 2))]
        self.buffers = [self.new_buffer() for _ in range(self.random.randint(1, 3))]
        self.statements(self.random.randint(4, 14))
        self.store(self.binary("add", self.own, 4 * (LANE_WORDS - 1)), self.digest(0, 0))
        head = f"define amdgpu_kernel void @{self.name}({PARAMETERS}) {{"
        self.text = "\n".join([head, *self.lines, "  ret void", "}", ""])

    def run(self) -> None:
        perform(self.steps, list(range(LANES)))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def first_byte_of(self, lane: Value) -> Value:
        return self.binary("add", self.binary("mul", lane, 4 * LANE_WORDS), self.first_byte)

    def pick(self) -> Value:
        return self.random.choice(self.values[-2:] if self.chance(0.6) else self.values)

    def flag(self) -> Value:
        if self.flags and self.chance(0.4):
            return self.random.choice(self.flags)
        flag = self.compare(self.random.choice(["ult", "uge"]), self.pick(), self.pick())
        if self.flags and self.chance(0.2):
            opcode = self.random.choice(["and", "or", "xor"])
            flag = self.binary(opcode, flag, self.random.choice(self.flags), "i1")
        if self.chance(0.5):
            self.flags.append(flag)
        return flag

    def digest(self, first_value: int, first_flag: int) -> Value:
        """Depends on most of the newer values. The rest are dead, or live only inside a run."""
        total = self.values[-1]
        for value in self.values[first_value:-1]:
            if self.chance(0.7):
                total = self.binary("add", self.binary("mul", total, 5), value)
        for flag in self.flags[first_flag:]:
            if self.chance(0.6):
                total = self.select(flag, total, self.binary("xor", total, 0x5A5A))
        return total

    # Descriptors

    def new_key(self) -> Value:
        source = self.random.choice([self.input, self.input, self.lane, self.pick()])
        # Shifted this far, the lane number is the same in a whole wave.
        shifted = self.binary("lshr", source, self.random.choice([0, 1, 3, 6]))
        return self.binary("and", shifted, self.random.choice([1, 3, 7]))

    def table_entry(self, index: Value, type: str) -> str:
        slot = self.unmodelled(f"getelementptr {VECTOR}, {GLOBAL} %table, i32 {index}")
        invariant = ", !invariant.load !0" if self.chance(0.65) else ""
        return self.unmodelled(f"load {type}, {GLOBAL} {slot}, align 16{invariant}")

    def make_resource(self, start: Value, size: Value) -> str:
        base = self.unmodelled(f"getelementptr i32, {GLOBAL} %data, i32 {start}")
        wide = self.unmodelled(f"zext i32 {size} to i64")
        return self.unmodelled(f"call {RESOURCE} @llvm.amdgcn.make.buffer.rsrc.p8.p1("
                               f"{GLOBAL} {base}, i16 0, i64 {wide}, i32 {RAW_BUFFER_FLAGS})")

    def uniform_resource(self, start: Value) -> str:
        if self.chance(0.5):
            return self.table_entry(start, RESOURCE)
        return self.make_resource(start, constant(UNBOUNDED))

    def choice_of_resources(self, key: Value, depth: int = 0) -> tuple[str, Value]:
        """A select or phi among uniform descriptors, or among further choices."""
        def arm() -> tuple[str, Value]:
            if depth < 2 and self.chance(0.25):
                return self.choice_of_resources(self.random.choice(self.keys), depth + 1)
            start = self.random.choice([self.n, constant(self.random.randrange(N))])
            return self.uniform_resource(start), start

        bit = 1 << self.random.randint(0, depth)
        odd = self.compare("eq", self.binary("and", key, bit), constant(bit))
        form = self.random.choice(["select", "select", "then", "else", "index"])
        if form == "index":
            start = self.select(odd, self.n, constant(1))
            return self.table_entry(start, RESOURCE), start
        if form == "select":
            (one, first), (other, second) = arm(), arm()
            name = self.unmodelled(f"select i1 {odd}, {RESOURCE} {one}, {RESOURCE} {other}")
            return name, self.select(odd, first, second)

        then, otherwise, join = self.fresh("then"), self.fresh("else"), self.fresh("join")
        arms = [] if form == "else" else [(*arm(), self.block)]
        self.emit(f"br i1 {odd}, label %{then}, label %{join if arms else otherwise}")
        for block in [then] if arms else [otherwise, then]:
            self.begin(block)
            # This keeps the branch from becoming a select.
            self.emit("call void @llvm.amdgcn.s.sleep(i32 0)")
            arms.append((*arm(), self.block))
            self.emit(f"br label %{join}")
        self.begin(join)
        name = self.unmodelled(
            f"phi {RESOURCE} " + ", ".join(f"[{name}, %{block}]" for name, _, block in arms))
        joined = self.unmodelled(
            "phi i32 " + ", ".join(f"[{start}, %{block}]" for _, start, block in arms))
        return name, self.assign(Value(joined, [0] * LANES), lambda t: arms[odd[t]][1][t])

    def new_buffer(self) -> Buffer:
        key = self.new_key() if self.chance(0.2) else self.random.choice(self.keys)
        kind = self.random.choice(
            ["table"] * 3 + ["next", "next", "base", "size", "choice", "choice", "soffset"])
        type, start, size, soffset = RESOURCE, key, constant(UNBOUNDED), constant(0)
        if kind in ("table", "next"):
            if kind == "next":
                start = self.binary("add", key, self.random.randint(1, 2))
            type = self.random.choice([RESOURCE, VECTOR])
            name = self.table_entry(start, type)
        elif kind == "base":
            name = self.make_resource(start, size)
        elif kind == "size":
            # It ends where some lane's words begin, so no access is partly in bounds.
            start = self.random.choice([key, self.n])
            size = self.first_byte_of(self.binary("mul", key, 13))
            name = self.make_resource(start, size)
        elif kind == "soffset":
            start = self.n
            name = self.uniform_resource(start)
        else:
            name, start = self.choice_of_resources(key)
        if kind == "soffset" or kind != "size" and self.chance(0.1):
            soffset = self.binary("shl", self.binary("and", self.random.choice(self.keys), 3), 2)
        return Buffer(name, type, start, size, soffset)

    def descriptor(self, buffer: Buffer, type: str) -> str:
        if type == buffer.type:
            return f"{type} {buffer.name}"
        first, second = ("ptrtoint", "bitcast") if type == VECTOR else ("bitcast", "inttoptr")
        bits = self.unmodelled(f"{first} {buffer.type} {buffer.name} to i128")
        return f"{type} {self.unmodelled(f'{second} i128 {bits} to {type}')}"

    # Accesses

    def offset(self, base: Value | None = None) -> Value:
        base = base or self.own
        if self.chance(0.3):
            return self.binary("add", base, self.binary("and", self.pick(), 28))
        return self.binary("add", base, 4 * self.random.randrange(8))

    def access(self, kind: str, base: Value | None = None) -> None:
        buffer, offset, data = self.random.choice(self.buffers), self.offset(base), self.pick()

        def word(t: int, element: int = 0) -> int | None:
            if offset[t] >= buffer.size[t]:
                return None
            return buffer.start[t] + (offset[t] + buffer.soffset[t]) // 4 + element

        intrinsic = f"@llvm.amdgcn.raw.{'ptr.' if buffer.type == RESOURCE else ''}buffer"
        place = f"{buffer.type} {buffer.name}, i32 {offset}, i32 {buffer.soffset}, i32 0"
        load = f"call i32 {intrinsic}.load({place})"
        store = f"call void {intrinsic}.store(i32 {data}, {place})"
        # LLVM forwards a store through a pointer to a later load, even if it was out of bounds.
        if kind in ("load", "store") and buffer.size.name == str(UNBOUNDED) and self.chance(0.25):
            cast = f"addrspacecast {self.descriptor(buffer, RESOURCE)} to ptr addrspace(7)"
            whole = self.binary("add", offset, buffer.soffset)
            pointer = self.unmodelled(
                f"getelementptr i8, ptr addrspace(7) {self.unmodelled(cast)}, i32 {whole}")
            load = f"load i32, ptr addrspace(7) {pointer}"
            store = f"store i32 {data}, ptr addrspace(7) {pointer}"

        if kind == "load":
            self.values.append(self.define(load, lambda t: self.read(word(t))))
        elif kind == "store":
            self.effect(store, lambda t: self.exchange(word(t), data[t]))
        elif kind == "pair":
            pair = self.unmodelled(f"call <2 x i32> {intrinsic}.load({place})")
            element = f"extractelement <2 x i32> {pair}, i32"
            self.values.append(self.define(f"{element} 0", lambda t: self.read(word(t))))
            self.values.append(self.define(f"{element} 1", lambda t: self.read(word(t, 1))))
        else:
            self.values.append(self.define(
                f"call i32 {intrinsic}.atomic.add(i32 {data}, {place})",
                lambda t: self.exchange(word(t), self.read(word(t)) + data[t])))

    def scalar_buffer_load(self) -> None:
        buffer = self.random.choice(self.buffers)
        offset = self.offset(constant(0))
        self.values.append(self.define(
            f"call i32 @llvm.amdgcn.s.buffer.load({self.descriptor(buffer, VECTOR)}, "
            f"i32 {offset}, i32 0)", lambda t: self.read(buffer.start[t] + offset[t] // 4)))

    # What lies between them

    def arithmetic(self) -> None:
        opcode = self.random.choice(["add", "sub", "mul", "xor"])
        self.values.append(self.binary(opcode, self.pick(), self.pick()))

    def choice(self) -> None:
        self.values.append(self.select(self.flag(), self.pick(), self.pick()))

    def carry_chain(self) -> None:
        def widen(low: Value, high: Value) -> str:
            half = self.unmodelled(f"insertelement <2 x i32> poison, i32 {low}, i32 0")
            both = self.unmodelled(f"insertelement <2 x i32> {half}, i32 {high}, i32 1")
            return self.unmodelled(f"bitcast <2 x i32> {both} to i64")

        a, b, c, d = (self.pick() for _ in range(4))
        total = self.unmodelled(f"add i64 {widen(a, b)}, {widen(c, d)}")
        high = self.unmodelled(f"lshr i64 {total}, 32")
        halves = [
            self.define(f"trunc i64 {total} to i32", lambda t: a[t] + c[t]),
            self.define(f"trunc i64 {high} to i32", lambda t: b[t] + d[t] + (a[t] + c[t] >> 32)),
        ]
        self.values += self.random.sample(halves, 2)

    def uniform_load(self) -> None:
        offset = self.binary("shl", self.n, self.random.randint(2, 6))
        self.values.append(self.load(offset, self.random.choice(["", ", !invariant.load !0"])))

    def exchange_local(self) -> None:
        """Through the lane's own word of LDS, which aliases no buffer."""
        data = self.pick()
        slot = self.unmodelled(f"getelementptr i32, {LOCAL} @local, i32 {self.lane}")
        self.emit(f"store i32 {data}, {LOCAL} {slot}")
        # %n keeps the compiler from seeing that it is the same word.
        again = self.binary("add", self.lane, self.binary("sub", self.n, N))
        slot = self.unmodelled(f"getelementptr i32, {LOCAL} @local, i32 {again}")
        self.values.append(self.define(f"load i32, {LOCAL} {slot}", data.__getitem__))

    def element(self) -> None:
        items = [self.random.choice(self.values) for _ in range(self.random.choice([4, 9, 16]))]
        type, vector = f"<{len(items)} x i32>", "poison"
        for place, item in enumerate(items):
            vector = self.unmodelled(f"insertelement {type} {vector}, i32 {item}, i32 {place}")
        index = self.binary("urem", self.pick(), len(items))
        self.values.append(self.define(
            f"extractelement {type} {vector}, i32 {index}", lambda t: items[index[t]][t]))

    def global_atomic(self) -> None:
        offset, data = self.offset(), self.pick()
        order = self.random.choice(["monotonic", "seq_cst"])
        self.values.append(self.define(
            f"atomicrmw add {GLOBAL} {self.address(offset)}, i32 {data} {order}",
            lambda t: self.exchange(offset[t] // 4, self.read(offset[t] // 4) + data[t])))

    def call(self) -> None:
        offset, data = self.offset(), self.pick()
        self.values.append(self.define(
            f"call i32 @callee(i32 {data}, {GLOBAL} {self.address(offset)})",
            lambda t: self.exchange(offset[t] // 4, data[t])))

    def barrier(self) -> None:
        self.emit('fence syncscope("workgroup") release')
        self.emit("call void @llvm.amdgcn.s.barrier()")
        self.emit('fence syncscope("workgroup") acquire')

    def read_other_lane(self) -> None:
        other = self.first_byte_of(self.binary("xor", self.lane, self.random.choice([1, 33])))
        self.access("store")
        self.barrier()
        self.access("load", other)
        self.barrier()

    def lane_operation(self) -> None:
        """The result depends on just which lanes of the wave are active."""
        is_ballot = self.chance(0.5)
        source = self.flag() if is_ballot else self.pick()
        if is_ballot:
            mask = self.unmodelled(f"call i{self.wave} @llvm.amdgcn.ballot(i1 {source})")
            count = self.unmodelled(f"call i{self.wave} @llvm.ctpop(i{self.wave} {mask})")
            text = f"{'trunc' if self.wave == 64 else 'bitcast'} i{self.wave} {count} to i32"
        else:
            text = f"call i32 @llvm.amdgcn.readfirstlane(i32 {source})"
        result = Value(self.unmodelled(text), [0] * LANES)

        def step(lanes: Lanes) -> None:
            for wave in range(LANES // self.wave):
                active = [t for t in lanes if t // self.wave == wave]
                inputs = [source[t] for t in active]
                for t in active:
                    result.lanes[t] = sum(inputs) if is_ballot else inputs[0]

        self.steps.append(step)
        self.values.append(result)

    # Control flow

    @contextmanager
    def region(self, is_loop: bool) -> Iterator[list[Step]]:
        """Collects the steps of nested code, whose values go out of scope afterwards."""
        outer = self.steps, self.values[:], self.flags[:], self.buffers[:], self.in_loop
        self.steps = []
        self.in_loop |= is_loop
        self.depth += 1
        yield self.steps
        self.depth -= 1
        self.steps, self.values, self.flags, self.buffers, self.in_loop = outer

    def condition(self) -> Value:
        if self.chance(0.5):
            return self.flag()
        if self.chance(0.25):
            return self.compare("ult", self.n, constant(self.random.choice([N, N + 1])))
        # No lane, a few, one wave of 32, or all; %n keeps the compiler from knowing.
        bound = self.binary("add", self.n, self.random.choice([0, 17, 32 - N, LANES]))
        return self.compare(self.random.choice(["ult", "uge"]), self.lane, bound)

    def branch(self, is_small: bool = False) -> None:
        """A small one lies between two accesses with one key, so one loop can go over it."""
        condition, join = self.condition(), self.fresh("join")
        blocks = [self.fresh("arm") for _ in range(1 + self.chance(0.3))]
        buffers = self.buffers
        if is_small:
            self.buffers = self.random.sample(buffers, 1)
            self.access(self.random.choice(["load", "store"]))
        # By the value of the condition.
        arms = [(self.pick(), self.block)] * 2
        self.emit(f"br i1 {condition}, label %{blocks[0]}, label %{[*blocks, join][1]}")
        for block, outcome in zip(blocks, [1, 0]):
            self.begin(block)
            known = len(self.values), len(self.flags)
            with self.region(is_loop=False) as body:
                if is_small:
                    if self.chance(0.7):
                        self.access(self.random.choice(["load", "store"]))
                    self.statements(self.random.randint(0, 1), simple=self.chance(0.7))
                else:
                    self.statements(self.random.randint(1, 5))
                arms[outcome] = self.values[-1] if is_small else self.digest(*known), self.block
            self.steps.append(partial(perform_if, condition, outcome, body))
            self.emit(f"br label %{join}")
        self.begin(join)
        phi = "phi i32 " + ", ".join(f"[{value}, %{block}]" for value, block in arms)
        self.values.append(self.define(phi, lambda t: arms[condition[t]][0][t]))
        if is_small:
            self.statements(self.random.randint(0, 1), simple=True)
            self.access(self.random.choice(["load", "store"]))
            self.buffers = buffers

    def loop(self, is_uniform: bool) -> None:
        # An unrolled loop runs only its remainder, only its copies, or both.
        extra = self.random.choice([0, 1, 6])
        trips = (self.binary("add", self.n, extra) if is_uniform
                 else self.binary("and", self.pick(), 3))
        initial, before = self.pick(), self.block
        header, after = self.fresh("loop"), self.fresh("after")
        count, carried = (Value(self.fresh(), [0] * LANES) for _ in range(2))
        self.assign(count, lambda t: 0)
        self.assign(carried, initial.__getitem__)
        self.emit(f"br label %{header}")
        self.begin(header)
        phis, known_flags = len(self.lines), len(self.flags)
        with self.region(is_loop=True) as body:
            self.values += [self.binary("shl", count, 2), carried]
            if self.chance(0.7 if is_uniform else 0.4):
                # Only a short loop gets one waterfall around it.
                self.buffers = self.random.sample(self.buffers, 1)
                self.access(self.random.choice(["load", "load", "store"]))
                self.statements(self.random.randint(0, 2), simple=True)
            else:
                self.statements(self.random.randint(1, 4))
            last, flags, buffers = self.values[-1], self.flags[known_flags:], self.buffers
            total = self.binary("add", self.binary("xor", carried, count), last)
            following = self.binary("add", count, 1)
            again = self.compare("ult", following, trips)
        self.lines[phis:phis] = [
            f"  {count} = phi i32 [0, %{before}], [{following}, %{self.block}]",
            f"  {carried} = phi i32 [{initial}, %{before}], [{total}, %{self.block}]",
        ]
        self.emit(f"br i1 {again}, label %{header}, label %{after}")
        self.begin(after)

        def step(lanes: Lanes) -> None:
            while lanes:
                perform(body, lanes)
                lanes = [t for t in lanes if again[t]]
                for t in lanes:
                    count.lanes[t], carried.lanes[t] = following[t], total[t]

        self.steps.append(step)
        self.values += [*self.random.sample([last, following], self.random.randint(0, 2)), total]
        self.flags += flags
        if self.chance(0.5):
            self.buffers[-1] = buffers[-1]

    def statements(self, count: int, simple: bool = False) -> None:
        choices: list[tuple[float, Callable[[], None]]] = [
            (24, lambda: self.access("load")),
            (14, lambda: self.access("store")),
            (4, lambda: self.access("pair")),
            (5, self.scalar_buffer_load),
            (6, self.arithmetic),
            (9, self.choice),
            (4, self.carry_chain),
            (3, self.uniform_load),
            (2, self.exchange_local),
            (1, self.element),
            (4, lambda: self.values.append(self.load(self.offset()))),
            (4, lambda: self.store(self.offset(), self.pick())),
        ]
        if not simple:
            choices += [
                (3, lambda: self.buffers.append(self.new_buffer())),
                (1, lambda: self.access("atomic")),
                (1, self.global_atomic),
                (1, lambda: self.emit('fence syncscope("agent") acq_rel')),
                (1, self.call),
                (0 if self.in_loop else 2, self.lane_operation),
                (0 if self.depth else 1, self.read_other_lane),
            ]
        if not simple and self.depth < 2:
            choices += [
                (4, self.branch),
                (6, lambda: self.branch(is_small=True)),
                (5, lambda: self.loop(is_uniform=True)),
                (2, lambda: self.loop(is_uniform=False)),
            ]
        weights, writers = zip(*choices)
        for write in self.random.choices(writers, weights, k=count):
            write()
