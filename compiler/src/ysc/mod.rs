//! The formats of Yarn Spinner's `ysc`.
