import pytest

from tools.includes import include_faults

LAYERS = ["base", "jinja", "parser", "semantic", "project", "cli"]


@pytest.mark.parametrize(
    ("path", "header"),
    [
        ("semantic/scope.cpp", '"base/name.h"'),
        ("semantic/scope.cpp", '"semantic/types/type.h"'),
        ("project/render.cpp", '"jinja/value.h"'),
        ("parser/parse.cpp", "<antlr4-runtime.h>"),
        ("cli/main.cpp", "<CLI/CLI.hpp>"),
        ("tests/base/name_test.cpp", '"tests/support/files.h"'),
    ],
)
def test_allowed(path, header):
    assert include_faults({path: f"#include {header}\n"}, LAYERS) == []


@pytest.mark.parametrize(
    ("path", "header"),
    [
        ("base/name.cpp", '"parser/ast.h"'),
        ("base/name.cpp", '"../parser/ast.h"'),
        ("parser/parse.cpp", '"jinja/value.h"'),
        ("semantic/scope.cpp", '"jinja/value.h"'),
        ("semantic/scope.cpp", "<antlr4-runtime.h>"),
        ("semantic/scope.cpp", '"SqlParser.h"'),
        ("cli/main.cpp", "<tree/ParseTree.h>"),
        ("cli/main.cpp", '"tests/support/files.h"'),
    ],
)
def test_refused_at_its_line(path, header):
    [fault] = include_faults({path: f"#pragma once\n#include {header}\n"}, LAYERS)
    assert fault.startswith(f"{path}:2: ")


def test_antlr_does_not_leak_through_a_parser_header():
    texts = {
        "parser/tokens.h": "#include <antlr4-runtime.h>",
        "parser/parse.h": '#include "parser/tokens.h"',
        "semantic/bind.cpp": '#include "parser/parse.h"',
    }
    [fault] = include_faults(texts, LAYERS)
    assert fault.startswith("semantic/bind.cpp:1: parser/parse.h brings in ANTLR")
