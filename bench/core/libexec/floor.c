/* The empty program. No process can take less time, so it is the floor of the process timer. */
int main(void) {
    return 0;
}
