"""Where the links of reports and reproducers lead."""

import re
from urllib.parse import quote

from sycl_litmus_gen.metadata import Api

_SPECIFICATIONS = {
    "sycl": "https://registry.khronos.org/SYCL/specs/sycl-2020/html/sycl-2020.html",
    "opencl": "https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_API.html",
}
# Rules name the anchors of the main branch. The published revision lacks these three.
_ELSEWHERE = {
    "sec:preprocessor-directives-and-macros": (
        f"{_SPECIFICATIONS['sycl']}#_preprocessor_directives_and_macros"
    ),
    "sec:usm-allocations": f"{_SPECIFICATIONS['sycl']}#_usm_allocations",
    "subsec:usm-mem-ptr-queries": (
        f"{_SPECIFICATIONS['sycl']}#_unified_shared_memory_pointer_queries"
    ),
    "sec:khr-split-headers": (
        "https://github.com/KhronosGroup/SYCL-Docs/blob/4d100820/adoc/extensions/"
        "sycl_khr_split_headers.adoc"
    ),
}


def specification_url(anchor: str, api: Api) -> str:
    return _ELSEWHERE.get(anchor) or f"{_SPECIFICATIONS[api]}#{quote(anchor, safe=':')}"


def pull_request_url(origin: str) -> str:
    """Empty unless `origin` is like "SYCL-Docs#291"."""
    found = re.fullmatch(r"((?:SYCL|OpenCL)-Docs)#([0-9]+)", origin)
    return f"https://github.com/KhronosGroup/{found[1]}/pull/{found[2]}" if found else ""


def web_url(link: str) -> str:
    """Empty unless `link` leads to a web page: another scheme could run a script."""
    is_web = re.match(r"https?://", link, re.IGNORECASE)
    return quote(link, safe=":/?#@!$&+,;=%") if is_web else ""
