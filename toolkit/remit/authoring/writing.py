"""Values to YAML that people can review and that `reading` reads back the same."""

import yaml

from remit_runner.ijson import Json

from .reading import resolve_plain


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Json) -> bool:
        return True


def _string(dumper: _Dumper, text: str) -> yaml.Node:
    try:
        means_itself = resolve_plain(text) == text
    except ValueError:
        means_itself = False
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if means_itself else "'")


_Dumper.add_representer(str, _string)
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)
_Dumper.add_multi_representer(list, _Dumper.represent_list)


def to_yaml(value: Json) -> str:
    text: str = yaml.dump(
        value,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )
    return text
