module Lab2 {
}
