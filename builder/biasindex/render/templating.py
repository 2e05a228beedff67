"""Jinja, set up for one site. A project's templates/ overrides the bundled ones file by file."""

import re
from collections.abc import Callable
from typing import Any

import jinja2
from jinja2.runtime import Macro
from markupsafe import Markup

from biasindex import formatting, method
from biasindex.bundled import BUNDLED
from biasindex.judge.evidence import fragment_url
from biasindex.judge.measured import QUESTION_PRECISION, QUESTION_RECALL
from biasindex.rank.index import LIMITS, Row
from biasindex.render import charts, figure_sentences, judge_accuracy, lead_sentences, links, search
from biasindex.render.output import Draft
from biasindex.render.quotes import quote_url, quoted, with_quotes
from biasindex.render.site import Site, judge_key
from biasindex.render.template_errors import TemplateFolders, mistake_at

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>]")


class CachedMacro(dict[Any, Any]):
    """`{{ fragment[a, b] }}` calls a macro once for each distinct (a, b)."""

    def __init__(self, macro: Callable[..., Any]) -> None:
        self._macro = macro

    def __missing__(self, arguments: tuple[Any, ...]) -> Any:
        self[arguments] = self._macro(*arguments)
        return self[arguments]

    def for_each_key(self, first: Row, second: Row) -> Markup:
        """The fragments for (key, first[key], second[key]), joined: much quicker than a loop in Jinja."""
        return Markup("".join([self[key, value, second[key]] for key, value in first.items()]))


class Templates:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.folders = [site.project_root / "templates", BUNDLED / "templates"]
        self.jinja = jinja2.Environment(
            loader=TemplateFolders(self.folders, encoding="utf-8-sig"),
            autoescape=jinja2.select_autoescape(("html", "xml", "svg"), default_for_string=False),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.jinja.globals.update(
            site=site,
            totals=site.totals,
            method=method,
            limits=LIMITS,
            words=figure_sentences,
            wording=formatting,
            charts=charts,
            meaning=lead_sentences,
            trust=judge_accuracy,
            flag_checks=(QUESTION_PRECISION, QUESTION_RECALL),
            lookup_entry=search.lookup_entry,
            questions=dict(zip(method.QUESTION_IDS, method.QUESTIONS, strict=True)),
            question_keys=tuple(zip(method.QUESTION_IDS, method.QUESTION_KEYS, strict=True)),
            question_named={question.key: question for question in method.QUESTIONS},
            remembered=CachedMacro,
        )
        self.jinja.filters.update(
            counted=formatting.counted,
            long_date=figure_sentences.long_date,
            category_name=figure_sentences.category_name,
            sentence=lambda text: f"{text[:1].upper()}{text[1:]}.",
            judge_key=judge_key,
            fragment_url=fragment_url,
            quote_url=quote_url,
            quoted=quoted,
            with_quotes=with_quotes,
            for_each_key=CachedMacro.for_each_key,
            commas="{:,}".format,
            rate="{:.2f}".format,
            query_value=links.query_value,
            dispute_link=links.dispute_link,
            bare_url=formatting.bare_url,
            page_name=figure_sentences.page_name,
            markdown_text=lambda text: _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(_cleaned(text).split())),
        )

    def page(self, draft: Draft, path: str, template: str, **context: Any) -> None:
        """Write `path`, a folder such as "about/". Links are relative, so a site works under any sub-path."""
        draft.write(f"{path}index.html", self.text(template, path=path, root=root_from(path), **context))

    def text(self, template: str, **context: Any) -> str:
        text = self.jinja.get_template(template).render(context)
        return _cleaned(text) if template.endswith((".xml", ".svg")) else text

    def macro(self, template: str, name: str) -> Callable[..., str]:
        source = self.jinja.get_template(template)
        if not isinstance(found := getattr(source.module, name, None), Macro):
            raise mistake_at(source.filename, None, f"the build needs a macro called {name!r} here")
        return found


def root_from(path: str) -> str:
    return "../" * path.count("/") or "./"


def _cleaned(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
