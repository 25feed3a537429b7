// A question as a pupil sees it. Widths are worked out where they can be: nested measuring is very slow.

#import "common.typ": *

#let (chart, device, between, apart, square) = (76mm, 52mm, 1.5mm, 9mm, 5mm)

#let squares(width, height) = {
  let (across, down) = (calc.floor(width / square), calc.floor(height / square + 0.01))
  let (width, height) = (across * square, down * square)
  let upright = range(across + 1).map(n => (curve.move((n * square, 0mm)), curve.line((n * square, height))))
  let level = range(down + 1).map(n => (curve.move((0mm, n * square)), curve.line((width, n * square))))
  if down > 0 { curve(stroke: 0.3pt + luma(205), ..(upright + level).flatten()) }
}

// Things of known width, side by side while there is room. Each is (width, content), and so is the result.
#let flowing(items, gap, most) = {
  let (rows, used, widest) = ((), most + 1mm, 0mm)
  for (width, item) in items {
    if used + width > most {
      rows.push(())
      used = 0mm
    }
    rows.last().push((width, item))
    widest = calc.max(widest, used + width)
    used += width + gap
  }
  let line(row) = if row.len() == 1 { block(width: row.first().first(), row.first().last()) } else {
    grid(columns: row.map(array.first), column-gutter: gap, ..row.map(array.last))
  }
  (widest, if rows.len() == 1 { line(rows.first()) } else { stack(spacing: 4mm, ..rows.map(line)) })
}

#let sized(node, card, most) = if is-a(node, "svg") and node.at(1) != "swatch" {
  let width = if is-card(node) { card } else if node.at(1) == "device" { device } else { chart }
  (width, drawing(node, width: width))
} else {
  let shown = show-node(node, card: card)
  (calc.min(measure(shown).width + 0.5mm, most), shown)
}

// With `level`, a group with no caption starts as low as those that have one.
#let captioned(caption, (width, body), most, level) = {
  if words(caption) == "" and not level { return (width, body) }
  let label = text(size: 0.85em, weight: "bold", show-node(caption))
  let wide = calc.min(calc.max(width, measure(label).width + 0.5mm), most)
  (wide, stack(spacing: between, if words(caption) == "" { v(0.65em + between) } else { label }, body))
}

// Options that are words, in as many columns as fit.
#let listed(options, most, card) = {
  let labels = options.map(((_, label)) => show-node(label, card: card, chart: 70mm))
  let widest = calc.max(..labels.map(label => measure(label).width)) + 11mm
  let down = calc.ceil(labels.len() / calc.clamp(calc.floor(most / widest), 1, labels.len()))
  let cells = options.zip(labels).map((((mark, _), label)) => (pad(left: 1mm, strong(mark)), label))
  let columns = (7mm, 1fr) * calc.ceil(labels.len() / down)
  block(above: 4mm, grid(columns: columns, row-gutter: 3.5mm, align: horizon, ..cells.flatten()))
}

// Gives the question, and whether squares to `work` on found room beside its pictures.
#let posed(question, most, card: 18mm, work: false) = {
  let pictured = question.options != () and question.options.all(((_, label)) => is-card(label.last()))
  let level = question.pictures.any(((caption, _)) => words(caption) != "")
  let groups = question.pictures.map(((caption, items)) => {
    let one-row = (most + between) / calc.max(items.len(), 1) - between - 0.01mm
    let shown = items.map(item => sized(item, calc.max(10.5mm, calc.min(card, one-row)), most))
    captioned(caption, flowing(shown, between, most), most, false)
  })
  if pictured {
    let one((mark, label)) = stack(spacing: 2mm, drawing(label.last(), width: card), align(center, strong(mark)))
    let (width, cards) = flowing(question.options.map(option => (card, one(option))), 2mm, most)
    let tray = block(width: width, fill: tint, outset: 1.5mm, radius: 2mm, cards)
    let same-row = groups.map(group => group.first() + apart).sum(default: 0mm) + width <= most
    groups.push(captioned("", (width, tray), most, level and same-row))
  }

  let (taken, pictures) = flowing(groups, apart, most)
  let free = calc.floor((most - taken - square) / square) * square
  let height = if work and groups != () and free >= 60mm { measure(pictures).height } else { 0mm }
  let beside = height >= 20mm
  let body = {
    set block(spacing: 3mm)
    let circled = not question.written and question.boxes == 0 and question.instruction != ""
    block(show-node(question.prompt) + if circled [ #box(small(question.instruction))])
    if question.note != "" { block(small(question.note)) }
    if groups != () { block(if beside { place(dx: most - free, squares(free, height + 1mm)) } + pictures) }
    if question.options != () and not pictured { listed(question.options, most, card) }
  }
  (body, beside)
}
