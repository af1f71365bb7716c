import pytest

from claimgraph.reading.bibliography import read_bibliography


def read(text):
    return read_bibliography(text, "sources/refs.bib")


def one(fields, kind="article", before=""):
    found = read(f"{before}@{kind}{{k, {fields}}}")
    assert not found.problems
    return found.sources[-1]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Na{\"i}ve {ToM} probes", "Naïve ToM probes"),
        (r"Na\"{\i}ve \c{c}a \v s {\o} {\ss} \'e", "Naïve ça š ø ß é"),
        (r"50\% of Q\&A, 5% of R&D in \emph{C\#}", "50% of Q&A, 5% of R&D in C#"),
        (r"$\alpha$-waves cost \$5", "α-waves cost $5"),
        ("From $5 to $9", "From $5 to $9"),
        ("``Warm''~models --- 1--2", "“Warm” models — 1–2"),
        (r"\LaTeX{} and \texttt{grep} in \mkbibquote{use}", "LaTeX and grep in “use”"),
        (r"{\em Old} \textbf{style} \href{https://example.org}{link}", "Old style link"),
        (r"Use <think> in <i>E. coli</i> &amp; \textless{}b2", "Use <think> in E. coli & <b2"),
        ("{" * 900 + r"\emph{Deep}" + "}" * 900, "Deep"),
    ],
    ids=lambda value: value[:30],
)
def test_latex_becomes_text(latex, text):
    assert one(f"title = {{{latex}}}").title == text


def test_input_does_not_read_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.tex").write_text("hidden")
    assert one(r"title = {A \input{private.tex}}").title == "A"


def test_addresses_are_taken_literally():
    source = one(r"title={T}, doi={https://doi.org/10.5555/A\_b--c}, url={https://example.org/~a%20b\#c}")
    assert (source.doi, source.url) == ("10.5555/A_b--c", "https://example.org/~a%20b#c")
    assert one(r"title={T}, howpublished={\url{https://example.org/p_1}}").url == "https://example.org/p_1"
    assert one("title={T}, url={javascript:alert(1)}").url == ""


def test_names():
    authors = "de Vos, A. and {Salt and Light Group} and family=Berg, given=B., prefix=van and others"
    assert one(f"title={{T}}, author={{{authors}}}").authors == (
        "de Vos, A.",
        "Salt and Light Group",
        "van Berg, B.",
        "et al.",
    )


def test_strings_are_joined_and_an_undefined_one_stands_for_itself():
    strings = '@String{J = "Journal"}\n@string(jt = j # { of Tests})\n'
    source = one('title = "A " # {#1} # " b", journal = JT # ", B", publisher = nobody', before=strings)
    assert (source.title, source.venue, source.publisher) == ("A #1 b", "Journal of Tests, B", "nobody")


def test_strings_that_double_stay_bounded():
    strings = '@string{s0 = "xx"}\n' + "".join(f"@string{{s{i + 1} = s{i} # s{i}}}\n" for i in range(60))
    assert len(one("title = s60 # s60 # s60", before=strings).title) == 2000


def test_a_paper_inherits_from_its_proceedings():
    text = "@inproceedings{a, title={A}, crossref={P}}\n"
    text += "@proceedings{p, title={Proc}, year=2031, doi={10.5555/p}}"
    paper = read(text).sources[0]
    assert (paper.title, paper.venue, paper.year, paper.doi) == ("A", "Proc", 2031, "")


def test_comments_and_loose_layout():
    found = read(
        "Write to desk@example(dot)org\n% @article{old,\n%  title = {Old},\n% }\n"
        "@article\n{a,\n  % year = {1999}, once\n  title = {A}, % checked\n  year = 2031 % sure\n}\n"
        "@misc{title={No key}}\n"
    )
    assert [(s.id, s.line, s.year) for s in found.sources] == [
        ("sources/a", 5, 2031),
        ("sources/no", 11, None),
    ]
    assert not found.problems


def test_each_bad_entry_is_one_problem_with_its_line():
    found = read(
        "@misc{a, title={A}, note={x\\\\\n}}\n@misc{open, title={B\n@misc{none, year=2031}\n"
        "@misc{comma, title={C} year={2031}}\n@misc{z, title={Z}, title={Again}}\n"
    )
    assert [(s.title, s.line) for s in found.sources] == [("A", 1), ("Z", 6)]
    assert [(p.code, p.line) for p in found.problems] == [("bad-entry", line) for line in (3, 4, 5)]


def test_the_parser_logs_nothing(caplog):
    assert len(read("@misc{a, title={\\emph{A\n@misc{b, title={\\begin{x} $\\frac$ b}}").problems) == 1
    assert not caplog.records


@pytest.mark.parametrize(
    ("fields", "status", "venue", "arxiv"),
    [
        ("journal={arXiv preprint arXiv:2401.01230}", "preprint", "", "2401.01230"),
        ("journal={CoRR}, volume={abs/2401.01230}", "preprint", "", "2401.01230"),
        ("journal={arXiv e-prints}, pages={arXiv:2401.01230v2}", "preprint", "", "2401.01230"),
        ("journal={ArXiv}", "preprint", "", ""),
        ("eprint={2401.01230}, archivePrefix={arXiv}", "preprint", "", "2401.01230"),
        ("doi={10.48550/arXiv.2401.01230}", "preprint", "", "2401.01230"),
        ("journal={bioRxiv}, doi={10.5555/b}", "preprint", "", ""),
        ("journal={PsyArXiv Preprints}", "preprint", "", ""),
        ("journal={Available at SSRN 1}", "preprint", "", ""),
        ("journal={Under review}", "unknown", "", ""),
        ("journal={CORR}", "reviewed", "CORR", ""),
        ("journal={Corrosion}, note={Replies to arXiv:2401.01230}", "reviewed", "Corrosion", ""),
        ("journal={Mind}, eprint={2401.01230}", "reviewed", "Mind", "2401.01230"),
        ("journal={Time}, entrysubtype={magazine}", "unknown", "Time", ""),
    ],
)
def test_a_preprint_server_is_no_venue(fields, status, venue, arxiv):
    source = one(f"title={{T}}, {fields}")
    assert (source.status, source.venue, source.arxiv) == (status, venue, arxiv)


def ids(*entries):
    text = "".join(
        f"@misc{{{key}, title={{{title}}}, author={{Lée, A}}, year=2031}}\n" for key, title in entries
    )
    return [source.id for source in read(text).sources]


def test_repeated_and_empty_keys_get_new_ones_that_do_not_depend_on_order():
    entries = [("k", "Second"), ("", "The probes"), ("", "Minds I"), ("", "Minds II")]
    forward = ids(("k", "First"), *entries)
    assert forward[0] == "sources/k"
    assert forward[2] == "sources/lee2031probes"
    assert len(set(forward)) == 5
    assert ids(("k", "First"), *reversed(entries))[1:] == forward[:0:-1]


def test_a_made_key_never_takes_a_written_one():
    found = ids(("", "Probes"), ("", "Probes"), ("lee2031probes", "Other"))
    assert found[2] == "sources/lee2031probes"
    assert len(set(found)) == 3


def test_keys_stay_below_sources():
    keys = ["../../notes/a", "/b", "..\\c", "..", "DBLP:conf/x/Y", "e\u0301"]
    assert ids(*((key, "T") for key in keys)) == [
        f"sources/{name}" for name in ("notes/a", "b", "c", "lee2031t", "DBLP:conf/x/Y", "é")
    ]
