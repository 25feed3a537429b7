// What the layouts share: the data from document.py, the page, and the setting of content.py's nodes.

#let data = json(bytes(sys.inputs.data))
#let fonts = json(bytes(sys.inputs.fonts))
#let (paper-width, paper-height) = if data.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let margin = (x: 15mm, top: 14mm, bottom: 18mm)
#let room = (width: paper-width - 2 * margin.x, height: paper-height - margin.top - margin.bottom)

// The palette of widgets/theme.css.
#let (ink, soft, accent) = (rgb("#20232b"), rgb("#595e6a"), rgb("#0b6357"))
#let (tint, rule, edge) = (rgb("#f1ece0"), rgb("#d9d2c3"), rgb("#858074"))

#let paper(body) = {
  set document(title: data.title, date: none)
  set page(width: paper-width, height: paper-height, margin: margin, footer-descent: 4mm)
  set text(font: fonts, fallback: false, size: 10pt, fill: ink, lang: data.language)
  set par(leading: 0.6em, spacing: 0.9em)
  set table(stroke: (bottom: 0.5pt + rule, rest: none))
  show heading: set text(fill: accent)
  show heading.where(level: 1): set text(size: 1.25em)
  show heading.where(level: 2): set text(size: 0.95em)
  show heading: set block(above: 1.1em, below: 0.65em)
  show raw: set text(font: ("DejaVu Sans Mono", ..fonts), size: 1.15em)
  // Figures and letters match the text. The maths font draws the signs, bars and brackets.
  let figures = (name: fonts.first(), covers: regex("[\p{L}\d.,%!’'\u{a0}\u{202f}]"))
  show math.equation: set text(
    font: (figures, "New Computer Modern Math", ..fonts),
    top-edge: "bounds",
    bottom-edge: "bounds",
  )
  body
}

#let small(body) = text(size: 0.8em, fill: soft, body)
#let drawing(node, ..size) = image(bytes(node.at(3)), format: "svg", alt: node.at(2), ..size)

#let is-a(node, ..tags) = type(node) == array and node.first() in tags.pos()
#let is-card(node) = is-a(node, "svg") and node.at(1) == "card"
#let words(node) = if type(node) == str { node } else { node.slice(1).map(words).sum(default: "") }
#let holds(node, test) = type(node) == array and (test(node) or node.slice(1).any(child => holds(child, test)))

#let formula(node) = {
  if type(node) == str { return node }
  let (tag, ..children) = node
  let parts = children.map(formula)
  if tag == "mfrac" { math.frac(..parts) } else if tag == "msup" {
    math.attach(parts.first(), tr: parts.last())
  } else if tag == "msub" { math.attach(parts.first(), br: parts.last()) } else if tag == "msubsup" {
    math.attach(parts.at(0), br: parts.at(1), tr: parts.at(2))
  } else if tag == "munderover" {
    math.attach(math.limits(parts.at(0)), b: parts.at(1), t: parts.at(2))
  } else if tag == "munder" { math.attach(math.limits(parts.at(0)), b: parts.at(1)) } else if tag == "mover" {
    math.attach(math.limits(parts.at(0)), t: parts.at(1))
  } else if tag == "msqrt" { math.sqrt(parts.sum(default: [])) } else if tag == "mroot" {
    math.root(parts.at(1), parts.at(0))
  } else if tag == "mspace" { h(0.3em) } else if tag == "mphantom" { hide(parts.sum(default: [])) } else if (
    tag == "cancel"
  ) { math.cancel(parts.sum(default: [])) } else if tag == "tall" {
    math.stretch(symbol(words(node).first()), size: 2.4em)
  } else if tag == "mtable" {
    let rows = children.map(row => row.slice(1))
    let across = calc.max(1, ..rows.map(row => row.len()))
    let side = (center: center, left: left, right: right)
    let ruled = rows.any(row => row.any(one => one.first().split().len() > 2))
    let cell(one) = {
      let (_, aligned, ..rules) = one.first().split()
      let stroke = rules.map(rule => (rule, 0.5pt)).to-dict()
      grid.cell(align: horizon + side.at(aligned), stroke: stroke, math.equation(math.display(formula(one))))
    }
    let cells = rows.map(row => row.map(cell) + ([],) * (across - row.len())).flatten()
    let spacing = if ruled { (inset: 0.4em) } else { (column-gutter: 0.3em, row-gutter: 0.6em) }
    math.vec(delim: none, grid(columns: across, ..spacing, ..cells))
  } else if tag == "boxed" {
    box(stroke: 0.5pt, inset: 0.25em, baseline: 0.25em, math.equation(math.display(parts.sum(default: []))))
  } else if tag == "not" {
    math.overline(parts.first())
  } else if tag == "choose" { math.vec(delim: none, ..parts) } else if tag == "mo" {
    let sign = words(node)
    if sign == "|" { math.class("relation", sign) } else if sign.clusters().len() == 1 { symbol(sign) } else { sign }
  } else if tag in ("mn", "mi", "mtext") {
    math.class("normal", box(inset: (x: if tag == "mtext" { 0.12em } else { 0em }), text(font: fonts, words(node))))
  } else if children.len() > 1 and children.first() == ("mo", "{") and children.slice(2).map(words).all(text => text == "") {
    math.cases(parts.at(1))
  } else if children.len() == 3 and children.first() == ("mo", "(") {
    math.lr(parts.join())
  } else {
    let root = children.position(child => child == ("mo", "√"))
    if root == none or root + 1 == parts.len() { return parts.sum(default: []) }
    (..parts.slice(0, root), math.sqrt(parts.at(root + 1)), formula((tag, ..children.slice(root + 2)))).sum()
  }
}

#let rows-of(node) = if is-a(node, "tr") { (node.slice(1),) } else { node.slice(1).map(rows-of).sum(default: ()) }

#let show-node(node, card: 6em, chart: 80mm) = {
  if type(node) == str { return node }
  let (kind, ..children) = node
  let (tag, ..numbers) = kind.split()
  if tag == "svg" {
    let width = (card: card, chart: chart, device: 0.7 * chart, swatch: 1.3em).at(node.at(1))
    return box(baseline: if node.at(1) == "swatch" { 0.28em } else { 0em }, drawing(node, width: width))
  }
  if tag == "pre" { return block(fill: tint.lighten(40%), inset: 0.5em, radius: 1mm, raw(words(node), block: true)) }
  if tag == "code" { return raw(words(node)) }
  if tag == "maths" { return math.equation(math.display(formula(node))) }
  let inner(child) = show-node(child, card: card, chart: chart)
  if tag == "table" {
    let rows = rows-of(node)
    let wordy = rows.flatten().any(cell => cell != none and cell.len() > 40 and not cell.starts-with("<svg"))
    let spans(cell) = cell.first().split().slice(1).map(number => calc.max(1, int(number)))
    let (cells, taken) = ((), ())
    for (y, row) in rows.enumerate() {
      let x = 0
      for cell in row.filter(cell => type(cell) == array and spans(cell).len() == 2) {
        while (x, y) in taken { x += 1 }
        let (wide, tall) = spans(cell)
        for right in range(wide) { for down in range(tall) { taken.push((x + right, y + down)) } }
        cells.push(table.cell(x: x, y: y, colspan: wide, rowspan: tall, inner(cell)))
      }
    }
    return table(
      columns: calc.max(0, ..taken.map(place => place.first())) + 1,
      align: (x, _) => horizon + if x == 0 or wordy { left } else { right },
      inset: (x: 0.6em, y: 0.4em),
      ..cells,
    )
  }
  let parts = children.map(inner)
  let body = parts.sum(default: [])
  let marks = (s: strike, u: underline, overline: overline, sup: super.with(typographic: false), sub: sub.with(typographic: false))
  if tag in marks { return marks.at(tag)(body) }
  if tag in ("b", "strong", "th") { strong(body) } else if tag in ("i", "em") { emph(body) } else if tag == "chip" {
    box(strong(body))
  } else if tag == "formula" { block(width: 100%, align(center, body)) } else if tag == "p" { block(body) } else if tag == "ul" { list(..parts) } else if tag == "ol" {
    enum(start: int(numbers.first()), ..parts)
  } else if tag == "cards" { align(center, parts.join(h(2mm))) } else if tag == "br" { linebreak() } else if (
    tag in ("h1", "h2", "h3", "h4")
  ) { heading(level: int(tag.last()), body) } else { body }
}

// A name runs in the direction of its first letter, whatever is around it. All its Arabic letters come from one font,
// or they would not join.
#let person(name) = {
  let arabic = (name: fonts.at(1), covers: regex("[\p{scx=Arabic}\u{200c}\u{200d}]"))
  let backwards = name.contains(regex("^\P{L}*[\p{Arabic}\p{Hebrew}]"))
  if not name.contains(regex("[\p{Arabic}\p{Hebrew}]")) { return name }
  let whole = name.replace(regex("\d+\p{Latin}"), word => "\u{200e}" + word.text) // so that 7B stays in one piece
  box(text(font: (arabic, ..fonts), dir: if backwards { rtl } else { ltr }, whole))
}

// A label, and a line to write on.
#let blank(label, filled: "") = grid(
  columns: (auto, 1fr),
  column-gutter: 2mm,
  align: bottom,
  pad(bottom: 1.5mm, text(fill: soft, label)),
  block(width: 100%, stroke: (bottom: 0.6pt + edge), inset: (bottom: 1.5mm), text(size: 1.15em, filled)),
)

#let stamp(code) = box(stroke: 0.8pt + ink, radius: 1.5mm, inset: 2mm, text(weight: "bold", code))

#let masthead(above, title, code: none) = grid(
  columns: (1fr, auto),
  column-gutter: 5mm,
  [#text(fill: soft, above) #v(2.5mm, weak: true) #heading(level: 1, text(size: 0.85em, title))],
  if code != none { stamp(code) },
)

