//! How much memory a built program asks for before it starts.

use object::read::elf::{FileHeader, ProgramHeader};

use super::program::Program;
use super::stage::OUTPUT_FOLDER;
use crate::model::ByteSize;

impl Program {
    /// Its code and globals, used or not. It is 0 unless its build holds an executable that can have large ones.
    pub fn static_data(&self) -> ByteSize {
        let outputs = self.access().readable.iter().filter_map(|folder| folder.join(OUTPUT_FOLDER).read_dir().ok());
        let sizes = outputs.flatten().filter_map(|file| mapped_size(&std::fs::read(file.ok()?.path()).ok()?));
        ByteSize(sizes.max().unwrap_or(0))
    }
}

fn mapped_size(elf: &[u8]) -> Option<u64> {
    let header = object::elf::FileHeader64::<object::Endianness>::parse(elf).ok()?;
    let endian = header.endian().ok()?;
    let segments = header.program_headers(endian, elf).ok()?.iter();
    let loaded = segments.filter(|segment| segment.p_type(endian) == object::elf::PT_LOAD);
    Some(loaded.map(|segment| segment.p_memsz(endian)).fold(0, u64::saturating_add))
}
