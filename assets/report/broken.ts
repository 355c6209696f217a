// The served page while its report cannot be made. A reload keeps the address, and so the teacher's place.
setTimeout(() => location.reload(), 3000);
