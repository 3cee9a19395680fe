"""Machine operations that Numba lacks: bit counts, and vectors of 64 floats held in registers.

LLVM splits the vectors to fit whatever processor it compiles for. They are callable only from
kernels, and do not check bounds.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from ginrummy.kernels.arrays import BLOCK

_FLOAT = ir.FloatType()
_VECTOR = ir.VectorType(_FLOAT, BLOCK)
_INDEX = ir.IntType(32)
_FAST = ("contract", "reassoc", "nsz")


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


_vector = _Vector()


def _operation(signature: Any, build: Callable[..., Any]) -> Any:
    """An intrinsic of fixed types, whose body is `build(builder, *arguments)`."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return build(builder, *arguments)

    typers = {
        1: lambda _context, a: (signature, generate),
        2: lambda _context, a, b: (signature, generate),
        3: lambda _context, a, b, c: (signature, generate),
    }
    return intrinsic(typers[len(signature.args)])


def _splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, BLOCK)(None))


def _multiply_add(builder: Any, total: Any, scale: Any, vector: Any) -> Any:
    product = builder.fmul(_splat(builder, scale), vector, flags=("contract",))
    return builder.fadd(total, product, flags=("contract",))


def _at_least(builder: Any, vector: Any, floor: Any) -> Any:
    floors = _splat(builder, floor)
    return builder.select(builder.fcmp_ordered(">", vector, floors), vector, floors)


def _nonzero(builder: Any, vector: Any) -> Any:
    return builder.bitcast(builder.fcmp_ordered("!=", vector, _VECTOR(None)), ir.IntType(BLOCK))


def _dot(builder: Any, left: Any, right: Any) -> Any:
    reduce = cgutils.get_or_insert_function(
        builder.module,
        ir.FunctionType(_FLOAT, [_FLOAT, _VECTOR]),
        f"llvm.vector.reduce.fadd.v{BLOCK}f32",
    )
    product = builder.fmul(left, right, flags=_FAST)
    return builder.call(reduce, [_FLOAT(0), product], fastmath=_FAST)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


def _load(_context: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _vector(array, types.int64), generate


def _store(_context: Any, array: Any, start: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.int64, _vector), generate


_bits = types.int64(types.int64)
_defined_at_zero = ir.IntType(1)(0)
count = _operation(_bits, lambda builder, mask: builder.ctpop(mask))
lowest = _operation(_bits, lambda builder, mask: builder.cttz(mask, _defined_at_zero))
leading_zeros = _operation(_bits, lambda builder, mask: builder.ctlz(mask, _defined_at_zero))

load: Any = intrinsic(_load)
store: Any = intrinsic(_store)
add = _operation(_vector(_vector, _vector), lambda builder, a, b: builder.fadd(a, b))
multiply_add = _operation(_vector(_vector, types.float32, _vector), _multiply_add)
at_least = _operation(_vector(_vector, types.float32), _at_least)
nonzero = _operation(types.int64(_vector), _nonzero)  # a bit for each float
dot = _operation(types.float32(_vector, _vector), _dot)
