/* A program in C or C++ with nothing in it that a compiler could refuse. */
int main(void) {
    return 0;
}
