// Start-up with a library: rxjs is over 200 CommonJS files.
import { firstValueFrom, of } from "rxjs";

const greeting: string = await firstValueFrom(of("ready"));
console.log(greeting);
