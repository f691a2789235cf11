//! Gives back to the system the memory that the program has done with.

/// Returns the heap's free pages, and unmaps the unchanged pages of the program and its libraries.
///
/// Starting touches some sixty libraries that are never called, and each screen has its own code and art. A page that
/// is wanted again comes back from the system's file cache, with no reading from the disk.
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
#[allow(unsafe_code)]
pub fn release() {
    use std::ffi::{c_int, c_void};

    unsafe extern "C" fn unmap_constants(object: *mut libc::dl_phdr_info, _: usize, _: *mut c_void) -> c_int {
        // SAFETY: the loader passes a loaded object with its headers. Nothing writes to a segment that is not
        // writable, since 64-bit code needs no relocation in place, so its file holds all that is dropped here.
        // Rounding inward spares the pages that it shares with another segment.
        unsafe {
            let (object, page) = (&*object, libc::sysconf(libc::_SC_PAGESIZE) as u64);
            let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
            for segment in segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0) {
                let start = object.dlpi_addr.wrapping_add(segment.p_vaddr);
                let (start, end) = (start.next_multiple_of(page), (start + segment.p_filesz) / page * page);
                if start < end {
                    libc::madvise(start as *mut c_void, (end - start) as usize, libc::MADV_DONTNEED);
                }
            }
        }
        0
    }

    // SAFETY: both may be called at any time, and the callback uses no data of ours.
    unsafe {
        libc::malloc_trim(0);
        libc::dl_iterate_phdr(Some(unmap_constants), std::ptr::null_mut());
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")))]
pub fn release() {}

#[cfg(test)]
mod tests {
    use std::hint::black_box;
    use std::sync::atomic::{AtomicU8, Ordering};

    #[test]
    fn constants_variables_and_the_heap_are_as_they_were() {
        static CONSTANTS: [u8; 1 << 16] = [7; _];
        static VARIABLES: [AtomicU8; 1 << 16] = [const { AtomicU8::new(1) }; _];
        VARIABLES.iter().for_each(|variable| variable.store(7, Ordering::Relaxed));
        let heap = black_box(&CONSTANTS).to_vec();
        super::release();
        assert!(black_box(&CONSTANTS).iter().chain(black_box(&heap)).all(|&byte| byte == 7));
        assert!(VARIABLES.iter().all(|variable| variable.load(Ordering::Relaxed) == 7));
    }
}
