#!/usr/bin/env python3
"""Prints src/spirv/grammar.inc, whose notation src/spirv/grammar.h explains.

Usage: scripts/spirv-grammar.py .deps/env/include/spirv/unified1/spirv.core.grammar.json
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Row = tuple[str, int, int, str, str]

# Vulkan allows none of these.
CLASSES_LEFT_OUT = {"@exclude", "Pipe", "Device-Side_Enqueue", "Graph"}
NAMES_LEFT_OUT = re.compile(r"Continued(INTEL)$|^OpConditional|^OpSpecConstant\w+INTEL$")

# The first pattern that matches an instruction's name gives its place.
PLACES = {
    "CAPABILITY": "Capability",
    "EXTENSION": "Extension",
    "IMPORT": "ExtInstImport",
    "MEMORY_MODEL": "MemoryModel",
    "ENTRY_POINT": "EntryPoint",
    "MODE": "ExecutionMode(Id)?|SamplerImageAddressingModeNV",
    "DEBUG": r"Source\w*|String|(Member)?Name|ModuleProcessed",
    "ANNOTATION": r"\w*Decorat\w*",
    "TYPE": r"Type\w+",
    "CONSTANT": r"(Spec)?Constant\w*",
    "VARIABLE": "Variable|UntypedVariableKHR",
    "ANYWHERE": "Nop|Undef|PoisonKHR|(No)?Line|ExtInst(WithForwardRefsKHR)?",
    "FRAME": "Function(Parameter|End)?|Label",
    "TERMINATOR": "Branch(Conditional)?|Switch|Kill|Return(Value)?|Unreachable|AbortKHR"
    "|TerminateInvocation|IgnoreIntersectionKHR|TerminateRayKHR|EmitMeshTasksEXT",
    "BODY": r"\w+",
}

# The grammar says only "id" where these need a block, a function or a later definition.
OPERANDS = {
    "OpEntryPoint": "Ecs*f",
    "OpExecutionMode": "cX",
    "OpExecutionModeId": "cX",
    "OpExtInst": "tre",
    "OpExtInstWithForwardRefsKHR": "tre",
    "OpTypeForwardPointer": "fS",
    "OpTypeArray": "ryv",
    "OpTypeStruct": "r*y",
    "OpTypeFunction": "ry*y",
    "OpConstant": "trl?l",
    "OpSpecConstant": "trl?l",
    "OpSpecConstantOp": "tro",
    "OpFunctionCall": "trc*v",
    "OpPhi": "trpb*pb",
    "OpLoopMerge": "bbL",
    "OpSelectionMerge": "bl",
    "OpBranch": "b",
    "OpBranchConditional": "vbb?ll",
    "OpSwitch": "vb*wb",
}

ENUMERATIONS = {
    "AddressingModel": "A",
    "BuiltIn": "B",
    "Decoration": "D",
    "ExecutionModel": "E",
    "ImageFormat": "F",
    "GroupOperation": "G",
    "ImageOperands": "I",
    "LoopControl": "L",
    "MemoryAccess": "M",
    "Dim": "N",
    "MemoryModel": "O",
    "StorageClass": "S",
    "TensorOperands": "T",
    "TensorAddressingOperands": "U",
    "ExecutionMode": "X",
}
SIMPLE_KINDS = {
    "IdResultType": "t",
    "IdResult": "r",
    "LiteralString": "s",
    "PairIdRefLiteralInteger": "fl",
    **ENUMERATIONS,
}


def letters(operand: Json, plain_id: str) -> str:
    kind: str = operand["kind"]
    if kind in SIMPLE_KINDS:
        return SIMPLE_KINDS[kind]
    if not kind.startswith("Id"):
        return "l"
    names_type = re.search(r"(^|\s)[Tt]ype$", operand.get("name", "").strip("'"))
    return "y" if names_type and plain_id != "f" else plain_id


def pattern(operands: list[Json], plain_id: str) -> str:
    return "".join(each.get("quantifier", "") + letters(each, plain_id) for each in operands)


def instruction_row(instruction: Json) -> Row:
    name: str = instruction["opname"]
    place = next(place for place, names in PLACES.items() if re.fullmatch(f"Op({names})", name))
    if place in ("DEBUG", "ANNOTATION") or re.search("PerElementOp|MatrixReduce", name):
        plain_id = "f"
    elif place in ("TYPE", "ANYWHERE") or instruction["class"] == "Reserved":
        plain_id = "i"
    else:
        plain_id = "v"
    operands = OPERANDS.get(name) or pattern(instruction.get("operands", []), plain_id)
    return ("#", instruction["opcode"], instruction["opcode"], place, operands)


def enumerant_rows(kind: Json) -> list[Row]:
    is_mask = kind["category"] == "BitEnum"
    letter = ENUMERATIONS[kind["kind"]]
    plain_id = "v" if letter in "IM" else "f"
    rows = []
    for enumerant in kind["enumerants"]:
        value = int(enumerant["value"], 16).bit_length() - 1 if is_mask else enumerant["value"]
        if 0 <= value <= 0xFFFF:
            operands = pattern(enumerant.get("parameters", []), plain_id)
            rows.append((letter, value, value, "BIT" if is_mask else "VALUE", operands))
    return rows


def merge_neighbours(rows: list[Row]) -> list[Row]:
    merged: list[Row] = []
    for kind, first, last, place, operands in sorted(rows):
        if merged and merged[-1][0] == kind and merged[-1][2:] == (first - 1, place, operands):
            first = merged.pop()[1]
        merged.append((kind, first, last, place, operands))
    return merged


def main() -> None:
    grammar = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    rows = [
        instruction_row(instruction)
        for instruction in grammar["instructions"]
        if instruction["class"] not in CLASSES_LEFT_OUT
        and not NAMES_LEFT_OUT.search(instruction["opname"])
    ]
    for kind in grammar["operand_kinds"]:
        if kind["kind"] in ENUMERATIONS:
            rows += enumerant_rows(kind)
    version = "{major_version}.{minor_version} revision {revision}".format(**grammar)
    print(f"/* Written by scripts/spirv-grammar.py from the grammar of SPIR-V {version}. */")
    for kind, first, last, place, operands in merge_neighbours(rows):
        print(f"RULE('{kind}', {first}, {last}, {place}, \"{operands}\")")


if __name__ == "__main__":
    main()
