//! Replaces the arithmetic instructions of one method with calls, and moves whatever points into its code.

use super::{Pool, Reader, write_attribute};

const NOP: u8 = 0x00;
const SIPUSH: u8 = 0x11;
const IINC: u8 = 0x84;
const TABLESWITCH: u8 = 0xaa;
const LOOKUPSWITCH: u8 = 0xab;
const INVOKESTATIC: u8 = 0xb8;
const WIDE: u8 = 0xc4;
/// A call is this much longer than what it replaces. A multiple of four keeps the padding of each switch right.
const GROWTH: usize = 8;

/// The new body of a `Code` attribute, or `None` if the method would outgrow the format.
pub(super) fn rewrite(attribute: &[u8], pool: &Pool, calls: &[(u8, u16)]) -> Option<Vec<u8>> {
    let mut reader = Reader(attribute);
    let (stack, locals, code) = (reader.short()?, reader.short()?, reader.block()?);
    let handlers = reader.short()?;
    let handler_table = shorts(reader.bytes(8 * usize::from(handlers))?);
    let attributes: Vec<_> = (0..reader.short()?).map(|_| reader.attribute()).collect::<Option<_>>()?;
    let &(lines_name, lines) = attributes.iter().find(|(name, _)| pool.is(*name, "LineNumberTable"))?;
    let lines = shorts(lines.get(2..)?);
    let line_at = |at: usize| lines.chunks_exact(2).filter(|row| usize::from(row[0]) <= at).max().map(|row| row[1]);

    let instructions = decode(code)?;
    let call_for = |at: usize| calls.iter().find(|(opcode, _)| *opcode == code[at]).map(|(_, method)| *method);
    let replaced: Vec<_> = instructions.iter().map(|it| it.start).filter(|&at| call_for(at).is_some()).collect();
    let moved = |at: usize| at + GROWTH * replaced.partition_point(|&call| call < at);
    let moved_short = |at: u16| u16::try_from(moved(at.into())).ok();

    let mut new_code = Vec::new();
    for Instruction { start, end, jumps } in instructions {
        if let Some(method) = call_for(start) {
            let (line, method) = (line_at(start)?.to_be_bytes(), method.to_be_bytes());
            new_code.extend([SIPUSH, line[0], line[1], INVOKESTATIC, method[0], method[1], NOP, NOP, NOP]);
            continue;
        }
        new_code.extend(code.get(start..end)?);
        for (at, width) in jumps {
            let field = new_code.get_mut(moved(at)..moved(at) + width)?;
            let offset = field[1..].iter().fold(field[0] as i8 as isize, |high, &low| high << 8 | isize::from(low));
            let offset = moved(start.checked_add_signed(offset)?) as isize - moved(start) as isize;
            field.copy_from_slice(&i32::from(i16::try_from(offset).ok()?).to_be_bytes()[4 - width..]);
        }
    }

    // The line's number takes one more place on the stack.
    let mut out = bytes(&[stack.checked_add(1)?, locals, 0, u16::try_from(new_code.len()).ok()?]);
    out.extend(new_code);
    out.extend(handlers.to_be_bytes());
    for row in handler_table.chunks_exact(4) {
        out.extend(bytes(&[moved_short(row[0])?, moved_short(row[1])?, moved_short(row[2])?, row[3]]));
    }
    let mut line_table = vec![(lines.len() / 2) as u16];
    for row in lines.chunks_exact(2) {
        line_table.extend([moved_short(row[0])?, row[1]]);
    }
    out.extend(1_u16.to_be_bytes());
    write_attribute(&mut out, lines_name, &bytes(&line_table));
    Some(out)
}

struct Instruction {
    start: usize,
    end: usize,
    /// The place and the width of each offset that it may jump by.
    jumps: Vec<(usize, usize)>,
}

fn decode(code: &[u8]) -> Option<Vec<Instruction>> {
    let int_at = |at: usize| Reader(code.get(at..)?).int();
    let (mut instructions, mut start) = (Vec::new(), 0);
    while let Some(&opcode) = code.get(start) {
        // A switch's operands are aligned, and the first is where it jumps by default.
        let table = (start + 1).next_multiple_of(4);
        let switch = |cases: i32, step: usize| {
            let targets = (0..usize::from(u16::try_from(cases).ok()?)).map(|case| table + 12 + case * step);
            let jumps: Vec<_> = [table].into_iter().chain(targets).map(|at| (at, 4)).collect();
            Some((if cases == 0 { table + 8 } else { jumps.last()?.0 + 4 }, jumps))
        };
        let (end, jumps) = match opcode {
            TABLESWITCH => switch(int_at(table + 8)?.checked_sub(int_at(table + 4)?)?.checked_add(1)?, 4)?,
            LOOKUPSWITCH => switch(int_at(table + 4)?, 8)?,
            0x99..=0xa8 | 0xc6 | 0xc7 => (start + 3, vec![(start + 1, 2)]),
            0xc8 | 0xc9 => (start + 5, vec![(start + 1, 4)]),
            WIDE if code.get(start + 1) == Some(&IINC) => (start + 6, Vec::new()),
            _ => (start + 1 + operand_bytes(opcode), Vec::new()),
        };
        instructions.push(Instruction { start, end, jumps });
        start = end;
    }
    Some(instructions)
}

/// For an instruction that does not jump (JVM specification, chapter 6).
fn operand_bytes(opcode: u8) -> usize {
    match opcode {
        0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 1,
        SIPUSH | 0x13 | 0x14 | IINC | 0xb2..=INVOKESTATIC | 0xbb | 0xbd | 0xc0 | 0xc1 => 2,
        WIDE | 0xc5 => 3,
        0xb9 | 0xba => 4,
        _ => 0,
    }
}

fn shorts(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect()
}

fn bytes(shorts: &[u16]) -> Vec<u8> {
    shorts.iter().flat_map(|short| short.to_be_bytes()).collect()
}
