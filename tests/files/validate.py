"""Prints each way in which the files break a schema: validate.py SCHEMA FILE...

With NO_EXTRAS set, a field that the schema does not describe is a fault too.
"""

import json
import os
import sys
from pathlib import Path

import jsonschema
import yaml


def closed(schema):
    is_described = schema.get("type") == "object" and "properties" in schema
    return {"additionalProperties": False, **schema} if is_described else schema


schema = json.loads(Path(sys.argv[1]).read_text(), object_hook=closed if "NO_EXTRAS" in os.environ else None)
jsonschema.Draft202012Validator.check_schema(schema)
for path in map(Path, sys.argv[2:]):
    data = path.read_bytes()
    for document in [json.loads(data)] if path.suffix == ".json" else yaml.safe_load_all(data):
        for error in jsonschema.Draft202012Validator(schema).iter_errors(document):
            error = jsonschema.exceptions.best_match([error])
            print(f"{path}: {list(error.absolute_path)}: {error.message[:300]}")
