/* Visual Studio's projects include this. lenient.h has what it would bring in. */
