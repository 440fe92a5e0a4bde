//! Rewrites a Java class so that its arithmetic calls `hosts/probe/StressArithmetic.java`. The format is in chapter 4
//! of the JVM specification. The stack maps are dropped, so the JVM must not verify the result.

mod code;

const CHECKED_CLASS: &str = "StressArithmetic";

/// Each instruction that is replaced, with the name and the type of the method that it calls instead.
const CHECKED: [(u8, &str, &str); 9] = [
    (0x60, "add", "(III)I"),
    (0x61, "add", "(JJI)J"),
    (0x64, "subtract", "(III)I"),
    (0x65, "subtract", "(JJI)J"),
    (0x68, "multiply", "(III)I"),
    (0x69, "multiply", "(JJI)J"),
    (0x78, "shift", "(III)I"),
    (0x88, "narrow", "(JI)I"),
    (0x8e, "narrow", "(DI)I"),
];

const UTF8: u8 = 1;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const METHOD: u8 = 10;
const NAME_AND_TYPE: u8 = 12;
/// The size of a constant after its tag, by tag.
const CONSTANT_BYTES: [usize; 21] = [0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/// `None` for a class that was not compiled from `source_file`, or that cannot be read.
pub(crate) fn with_checked_arithmetic(class: &[u8], source_file: &str) -> Option<Vec<u8>> {
    let mut reader = Reader(class);
    let mut out = reader.bytes(8)?.to_vec();
    let mut pool = Pool::read(&mut reader)?;
    pool.texts.iter().find(|text| **text == source_file.as_bytes())?;
    let calls = pool.add_checked_methods()?;
    out.extend(u16::try_from(pool.texts.len()).ok()?.to_be_bytes());
    out.extend(&pool.bytes);

    // The access flags, the class and its parent come before the interfaces.
    out.extend(reader.bytes(6)?);
    let interfaces = reader.copy_count(&mut out)?;
    out.extend(reader.bytes(2 * interfaces)?);
    for _fields_then_methods in 0..2 {
        for _ in 0..reader.copy_count(&mut out)? {
            out.extend(reader.bytes(6)?);
            for _ in 0..reader.copy_count(&mut out)? {
                let (name, body) = reader.attribute()?;
                let checked = pool.is(name, "Code").then(|| code::rewrite(body, &pool, &calls)).flatten();
                write_attribute(&mut out, name, checked.as_deref().unwrap_or(body));
            }
        }
    }
    out.extend(reader.0);
    Some(out)
}

fn write_attribute(out: &mut Vec<u8>, name: u16, body: &[u8]) {
    out.extend(name.to_be_bytes());
    out.extend((body.len() as u32).to_be_bytes());
    out.extend(body);
}

struct Pool<'a> {
    bytes: Vec<u8>,
    /// The text of each constant, by index. It is empty for any other kind.
    texts: Vec<&'a [u8]>,
}

impl<'a> Pool<'a> {
    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let count = reader.short()?.into();
        let (start, mut texts) = (reader.0, vec![&[][..]]);
        while texts.len() < count {
            let tag = reader.bytes(1)?[0];
            let length = if tag == UTF8 { reader.short()?.into() } else { *CONSTANT_BYTES.get(usize::from(tag))? };
            let content = reader.bytes(length)?;
            texts.push(if tag == UTF8 { content } else { &[] });
            if tag == LONG || tag == DOUBLE {
                texts.push(&[]);
            }
        }
        Some(Self { bytes: start[..start.len() - reader.0.len()].to_vec(), texts })
    }

    fn is(&self, index: u16, text: &str) -> bool {
        self.texts.get(usize::from(index)) == Some(&text.as_bytes())
    }

    /// Gives each checked instruction with the constant that names its method.
    fn add_checked_methods(&mut self) -> Option<Vec<(u8, u16)>> {
        let class_name = self.add_text(CHECKED_CLASS)?;
        let class = self.add(CLASS, &[class_name])?;
        let add_method = |&(opcode, name, descriptor)| {
            let parts = [self.add_text(name)?, self.add_text(descriptor)?];
            let signature = self.add(NAME_AND_TYPE, &parts)?;
            Some((opcode, self.add(METHOD, &[class, signature])?))
        };
        CHECKED.iter().map(add_method).collect()
    }

    fn add_text(&mut self, text: &str) -> Option<u16> {
        let index = self.add(UTF8, &[text.len() as u16]);
        self.bytes.extend(text.as_bytes());
        index
    }

    fn add(&mut self, tag: u8, fields: &[u16]) -> Option<u16> {
        self.bytes.push(tag);
        self.bytes.extend(fields.iter().flat_map(|field| field.to_be_bytes()));
        self.texts.push(&[]);
        u16::try_from(self.texts.len() - 1).ok()
    }
}

/// What is left to read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn short(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.bytes(2)?.try_into().ok()?))
    }

    fn int(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(self.bytes(4)?.try_into().ok()?))
    }

    fn copy_count(&mut self, out: &mut Vec<u8>) -> Option<usize> {
        let count = self.short()?;
        out.extend(count.to_be_bytes());
        Some(count.into())
    }

    /// Bytes that follow their own length.
    fn block(&mut self) -> Option<&'a [u8]> {
        let length = self.int()?.try_into().ok()?;
        self.bytes(length)
    }

    /// An attribute's name and body.
    fn attribute(&mut self) -> Option<(u16, &'a [u8])> {
        Some((self.short()?, self.block()?))
    }
}
