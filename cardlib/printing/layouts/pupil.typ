// What a worksheet and a test share: the pupil's name, each question's number and answer box, and the page's edges.

#import "question.typ": *

#let (indent, gap, reply-height) = (9mm, 5mm, 9mm)
#let answer-label = data.answer

// Where the answer is written: one wide box, or one for each letter.
#let reply(instruction, boxes) = {
  let space(width) = box(width: width, height: reply-height, stroke: 0.8pt + ink, radius: 1.5mm)
  let spaces = if boxes == 0 { (space(40mm),) } else { (space(reply-height),) * boxes }
  grid(
    columns: (1fr, ..(auto,) * (spaces.len() + 1)),
    column-gutter: 2mm,
    align: horizon,
    small(instruction), strong(answer-label), ..spaces,
  )
}

#let ruled(lines) = for _ in range(lines) { block(spacing: 0mm, width: 100%, height: 8mm, stroke: (bottom: 0.4pt + edge)) }

// As `posed`, with each part and the room for its working and its answer.
#let with-parts(question, most, card: 18mm, work: false) = {
  let (body, beside) = posed(question, most, card: card, work: work)
  let parts = for (name, part, rows) in question.parts {
    let inner = most - 9mm
    block(above: 4mm, below: 0mm, width: most, inset: (left: 9mm), {
      place(dx: -9mm, strong[(#name)])
      posed(part, inner, card: card).first()
      if part.written {
        block(above: 2mm, below: 0mm, height: rows * square, squares(inner, rows * square))
        block(above: 1.5mm, below: 0mm, height: reply-height, reply(part.instruction, 0))
      }
      ruled(part.lines)
    })
  }
  (body + ruled(question.lines) + parts, beside)
}

#let badge(number) = box(width: 6.4mm, height: 6.4mm, radius: 50%, fill: accent, {
  align(center + horizon, text(white, 9pt, strong(str(number))))
})

#let colour-key = text(size: 6.5pt, data.colours.map(show-node).join(h(1.6mm)))

#let named(title, code, name, ..more) = {
  pad(top: -5mm, masthead(data.heading, title, code: code))
  block(above: 5mm, below: 7mm, grid(
    columns: (3fr, 1fr, ..more.pos().map(_ => auto)),
    column-gutter: 6mm,
    align: bottom,
    blank(data.blanks.first(), filled: name), blank(data.blanks.last()), ..more,
  ))
}

// One version's pages.
#let versioned(name, code, coloured, body) = {
  let header = grid(columns: (1fr, auto), column-gutter: 5mm, align: horizon, small(name), small(strong(code)))
  set page(
    margin: (..margin, top: margin.top + 3mm),
    header-ascent: 4mm,
    header: context if counter(page).get().first() > 1 { header },
    footer: grid(columns: (1fr, auto), align: horizon, if coloured { colour-key }, small(context counter(page).display())),
  )
  body
  if data.two-sided {
    let spare = stack(spacing: 3mm, align(left, small(data.spare)), squares(room.width, room.height - 15mm))
    set page(background: block(width: room.width, spare))
    pagebreak(to: "odd", weak: true)
  } else { pagebreak(weak: true) }
  if code != data.parts.last().code { counter(page).update(1) }
}
