"""Safe Browsing's reply, which version 5 sends only as protobuf."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, message_factory, text_format
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError

_THREATS = {
    1: "MALWARE",
    2: "SOCIAL_ENGINEERING",
    3: "UNWANTED_SOFTWARE",
    4: "POTENTIALLY_HARMFUL_APPLICATION",
}
_SCHEMA = """
name: "reply.proto" syntax: "proto3"
message_type {
  name: "Reply"
  field { name: "threats" number: 1 label: LABEL_REPEATED type_name: "Threat" }
  field { name: "cache_duration" number: 2 type_name: "Duration" }
}
message_type {
  name: "Threat"
  field { name: "url" number: 1 type: TYPE_STRING }
  field { name: "threat_types" number: 2 label: LABEL_REPEATED type: TYPE_INT32 }
}
message_type {
  name: "Duration"
  field { name: "seconds" number: 1 type: TYPE_INT64 }
  field { name: "nanos" number: 2 type: TYPE_INT32 }
}
"""


@dataclass(frozen=True, slots=True)
class SafetyReply:
    """`threats` maps each listed address to its threat."""

    threats: dict[str, str]
    cache_seconds: float


def read_reply(content: bytes) -> SafetyReply | None:
    """None for what is not protobuf."""
    try:
        reply = _reply_class().FromString(content)
    except DecodeError:
        return None
    return SafetyReply(
        {hit.url: _THREATS.get(min(hit.threat_types, default=0), "UNSPECIFIED") for hit in reply.threats},
        reply.cache_duration.seconds + reply.cache_duration.nanos / 1e9,
    )


@cache
def _reply_class() -> Any:
    pool = DescriptorPool()
    pool.Add(text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto()))
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Reply"))
