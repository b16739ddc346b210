use std::io::{self, Read};

pub struct Buffer { bytes: Vec<u8>, filled: usize }

impl Buffer {
    pub fn len(&self) -> usize { self.filled }

    pub fn fill(&mut self, source: &mut impl Read) -> io::Result<usize> {
        while self.len() < 64 {
            unsafe { self.bytes.set_len(64) };
            self.filled += source.read(&mut self.bytes)?;
        }
        Ok(self.filled)
    }
}
