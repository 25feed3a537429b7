// The teacher's answers: a table of them all, and then each version's working.

#import "common.typ": *
#show: paper

#let short(question) = if question.parts != () {
  question.parts.map(((name, part)) => [(#name)~#short(part)]).join(linebreak())
} else if question.in-words […] else if question.letters == none { show-node(question.answer) } else { question.letters }

#let overview(versions, places) = {
  let head(n) = strong(str(n + 1)) + if "marks" in versions.first() [ (#data.worth #versions.first().marks.at(n))]
  page(flipped: true, {
    masthead(data.heading, versions.first().lesson)
    set text(size: 7.5pt)
    table(
      columns: places.len() + 2,
      align: (x, _) => horizon + if x < 2 { left } else { center },
      inset: (x: 2.5mm, y: 1.5mm),
      fill: (_, y) => if calc.odd(y) { tint.lighten(40%) },
      table.header(strong(data.code), [], ..places.map(head)),
      ..for version in versions {
        let written = person(version.name)
        let name = context box(width: calc.min(measure(written).width + 1pt, 40mm), written)
        (strong(version.code), name, ..places.map(n => if n < version.questions.len() { short(version.questions.at(n)) }))
      },
    )
  })
}

#let entry = block.with(breakable: false, width: 100%, inset: (left: 6mm, top: 2.5mm), stroke: (top: 0.5pt + rule))

#let coded(mark, body) = if mark == "" { body } else {
  grid(columns: (1fr, auto), column-gutter: 2mm, align: horizon, body, text(fill: accent, strong(mark)))
}

#let solved(question, marks) = {
  block(fill: tint, inset: 0.45em, radius: 1mm, coded(question.earns, {
    if question.in-words [#strong(data.model) #show-node(question.answer)] else { text(size: 1.15em, strong(short(question))) }
    if marks != none { text(fill: soft)[ #h(0.3em) (#data.worth #marks) ] }
    let long = holds(question.answer, node => is-a(node, "pre", "table"))
    if question.letters != none and not long [ #h(0.5em) #show-node(question.answer, card: 10mm, chart: 32mm)]
    if question.follows { text(size: 0.85em)[ #h(0.5em) #data.follows] }
  }))
  if question.likeliest != () {
    block(inset: (left: 1.5mm), stroke: (left: 1pt + accent))[#strong(data.likeliest) #question.likeliest.join[ · ]]
  }
  for (step, mark) in question.steps.zip(question.method) { block(coded(mark, show-node(step, card: 12mm, chart: 55mm))) }
  if question.wrong != () { block(text(size: 0.85em, fill: soft)[#data.wrong #question.wrong.join[ · ]]) }
}

#let worked(number, question, marks) = entry(below: 3mm, breakable: question.parts != (), {
  set block(spacing: 0.75em)
  let prompt(words) = block(sticky: true, breakable: false, text(size: 0.9em, fill: soft, words))
  let numbered = place(dx: -6mm, text(size: 1.28em, fill: accent, strong(str(number))))
  prompt(numbered + show-node(question.prompt) + if question.parts != () and marks != none [ (#data.worth #marks)])
  if question.parts == () { solved(question, marks) }
  for (name, part) in question.parts {
    block(breakable: false, above: 1.2em, prompt[#strong[(#name)] #show-node(part.prompt)] + solved(part, none))
  }
})

#let working(version) = {
  page(columns: 2, footer: small[#data.equal #h(1fr) #version.code], {
    let above = [#data.heading#if version.name != "" [ · #person(version.name)]]
    place(top, scope: "parent", float: true, clearance: 5mm, masthead(above, version.lesson, code: version.code))
    set text(size: 8pt)
    let marks = version.at("marks", default: ())
    for (n, question) in version.questions.enumerate() { worked(n + 1, question, marks.at(n, default: none)) }
    if marks != () { entry(text(size: 1.15em, strong[#data.total #marks.sum()]) + block(small(data.scheme))) }
  })
}

#for lesson in data.parts.map(version => version.lesson).dedup() {
  let versions = data.parts.filter(version => version.lesson == lesson)
  if versions.len() > 1 {
    for places in range(versions.first().questions.len()).chunks(9) { overview(versions, places) }
  }
  for version in versions { working(version) }
}
